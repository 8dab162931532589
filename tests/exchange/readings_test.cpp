#include "core/base/format.h"
#include "core/import/readings/log_file.h"
#include "core/records/readings_review.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/inventories.h"

namespace rackwright::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Logs : public testing::Test {
protected:
    Logs() { plan.baseline.standards.rack.airCooling = kilowatts(5); }

    Result<Log> logOf(std::string_view text) const {
        return readLogFiles({scratch.write("log.csv", text).toStdString()}, plan,
                            {{"one-sample", "use"}, {"low-peak", "use"}});
    }

    /// Each series as "subject measure peak".
    std::vector<std::string> peaksOf(std::string_view text) const {
        std::vector<std::string> peaks;
        for (const Series& series : must(logOf(text)).series) {
            peaks.push_back(series.subject + " " + std::string(keyOf(series.measure)) + " " +
                            formatUpTo(series.peak, 2));
        }
        return peaks;
    }

    Scratch scratch;
    Plan plan =
        must(
            imported(
                "Rack,U,Name,Watts\nA01,1,db-1,3000\nA01,2,db-2,1000\nA01,3,patch,0\nA02,1,web-1,2000\nA02,2,web-2,\n"))
            .plan;
};

TEST_F(Logs, OneLogReadsTheSameHoweverItIsWritten) {
    for (const char* text : {
             "Time,Rack,kW\n2026-01-03 10:00,A01,2\n2026-01-03 10:00,A02,1.5\n2026-01-03 11:00,A01,3\n2026-01-03 "
             "11:00,a02,1\n",
             "PDU export\nDatum;Uhrzeit;Schrank;Leistung "
             "(W)\n03.01.2026;10:00;A01;2.000\n03.01.2026;10:00;A02;1.500\n03.01.2026;11:00;A01;3.000\n03.01.2026;11:"
             "00;A02;1.000\n",
             "Timestamp,A01 (kW),A02 (kW)\n1/3/2026 10:00 AM,2,1.5\n1/3/2026 11:00 AM,3,1\n",
             "Time,Rack,power_k_w\n2026-01-03 10:00,A01,n/a\n2026-01-03 10:00,A02,1\n2026-01-03 11:00,A01,2.5\n"
             "2026-01-03 11:00,A02,1.5\n2026-01-03 12:00,A01,3\n2026-01-03 12:00,A02,0.5\n",
             "Time,A01,A02\n1767434400,2,1.5\n1767438000,3,1\n",
             "Time,Rack,Feed,Power "
             "(kW)\n2026-01-03T10:00Z,A01,A,1\n2026-01-03T10:00Z,A01,B,1\n2026-01-03T10:00Z,A02,A,1.5\n"
             "2026-01-03T11:00Z,A01,A,2.5\n2026-01-03T11:00Z,A01,B,0.5\n2026-01-03T11:00Z,A02,A,1\n",
             "Time,PDU,kW\n2026-01-03 10:00:00,A01-PDU-A,1\n2026-01-03 10:00:02,A01-PDU-B,1\n2026-01-03 10:00:03,Rack "
             "A02,1.5\n"
             "2026-01-03 11:00:00,A01-PDU-A,2.5\n2026-01-03 11:00:02,A01-PDU-B,0.5\n2026-01-03 11:00:03,Rack A02,1\n",
             "Time,Rack,L1 (kW),L2 (kW),Power factor\n2026-01-03 10:00,A01,1,1,0.9\n2026-01-03 "
             "10:00,A02,1,0.5,0.9\n2026-01-03 11:00,A01,2,1,0.9\n2026-01-03 11:00,A02,1,0,0.9\n",
             "Time,Rack,Energy (kWh)\n2026-01-03 09:00,A01,500\n2026-01-03 09:00,A02,70\n2026-01-03 "
             "10:00,A01,502\n2026-01-03 10:00,A02,71.5\n"
             "2026-01-03 11:00,A01,505\n2026-01-03 11:00,A02,72.5\n2026-01-03 12:00,A01,1\n",
         }) {
        EXPECT_THAT(peaksOf(text), ElementsAre("A01 power 3,000", "A02 power 1,500", " power 4,000")) << text;
    }
}

TEST_F(Logs, BadRowsAreListedAndOtherFilesRefused) {
    const char* text =
        "Time,Rack,kW,Inlet temp (°F)\n2026-01-03 10:00,A01,2,86\nnoon,A01,9,70\n2026-01-03 11:00,A01,n/a,\n";
    EXPECT_THAT(peaksOf(text), ElementsAre("A01 power 2,000", "A01 inlet 30"));
    EXPECT_THAT(must(logOf(text)).notes, ElementsAre(HasSubstr("2 rows are left out: 3 and 4")));
    EXPECT_THAT(refusal(logOf("Rack,U,Name,Watts\nA1,1,a,5\n")), HasSubstr("not a log"));
}

TEST_F(Logs, TheSumOfSomeRacksIsNoPassForTheRoom) {
    plan.baseline.rooms.front().limits = {kilowatts(20), kilowatts(10)};
    const auto sumOf = [this](const std::string& other) {
        const Log log = must(logOf("Time,Rack,kW\n2026-01-03 10:00,A01,2\n2026-01-03 10:00," + other + ",1\n"));
        return reviewReadings(withReadings(plan, log.series)).front();
    };
    EXPECT_EQ(sumOf("A02").result, ReadingResult::Within);
    EXPECT_EQ(sumOf("A02").limit, 10'000);
    EXPECT_EQ(sumOf("Z9").result, ReadingResult::Partial);
}

TEST_F(Logs, NvidiaSmiInterleavesItsGpus) {
    const auto expected = ElementsAre("log · GPU 0 gpu-power 650.5", "log · GPU 1 gpu-power 71.25",
                                      "log · GPU 0 gpu-use 0.99", "log · GPU 1 gpu-use 0.05");
    const std::string rows = "2026/01/03 15:36:53.507, H100, 700.00 W, 640.00 W, 99 %\n2026/01/03 15:36:53.509, H100, "
                             "700.00 W, 71.25 W, 5 %\n"
                             "2026/01/03 15:36:54.507, H100, 700.00 W, 650.50 W, 90 %\n2026/01/03 15:36:54.510, H100, "
                             "700.00 W, [N/A], 0 %\n";
    const std::string header = "timestamp, name, power.limit [W], power.draw [W], utilization.gpu [%]\n";
    EXPECT_THAT(peaksOf(header + rows), expected);
    EXPECT_THAT(peaksOf(rows), expected);
    EXPECT_THAT(peaksOf("index, power.management, power.draw [W], utilization.memory [%], utilization.gpu [%]\n0, "
                        "Enabled, 650.50, 1, 99\n1, Enabled, 71.25, 50, 5\n"),
                expected);
    EXPECT_EQ(headlineOf(reviewReadings(withReadings(plan, must(logOf(rows)).series))), "1 GPU is under-used");
}

TEST_F(Logs, TheSampleWithNoHeaderIsOneIdleGpu) {
    SKIP_WITHOUT_SHARED();
    const Log log = must(readLogFiles({sharedPath("samples/others/nvidia-smi-no-header.csv").toStdString()}, plan));
    EXPECT_EQ(log.series.size(), 2U);
    EXPECT_EQ(reviewReadings(withReadings(plan, log.series)).front().result, ReadingResult::UnderUsed);
}

TEST_F(Logs, ALongLogKeepsItsPeakAndFewSamples) {
    std::string text = "Time,Rack,kW\n";
    for (int minute = 0; minute < 3000; ++minute) {
        text += std::to_string(1767434400 + minute * 60) + ",A01," + (minute == 1234 ? "6" : "2") + "\n";
    }
    const ReadingReview review = reviewReadings(withReadings(plan, must(logOf(text)).series)).front();
    EXPECT_EQ(review.series.count, 3000);
    EXPECT_LE(review.series.samples.size(), 500U);
    EXPECT_THAT(review.series.samples, Contains(testing::Field(&Sample::value, 6000)));
    EXPECT_EQ(review.result, ReadingResult::OverLimit);
    EXPECT_EQ(review.limit, 5000);
}

TEST_F(Logs, APeakStandsInForExistingEquipmentOnly) {
    plan = filled(plan, 0, "dgx-h100");
    const Plan logged =
        withReadings(plan, must(logOf("Time,Name,kW\n2026-01-03 10:00,A01,2\n2026-01-03 10:00,A02,1\n2026-01-03 "
                                      "10:00,web-1,0.8\n2026-01-03 10:00,Z9,1\n"))
                               .series);
    EXPECT_EQ(layoutOf(logged), layoutOf(plan));
    const Plan measured = usePeaks(logged, {0, 1, 2, 3, 4}, true);
    EXPECT_THAT(layoutOf(measured), ElementsAre("A01 U1 db-1 1500W", "A01 U2 db-2 500W", "A01 U3 patch 0W",
                                                "A01 U4–11 gpu-01 10200W", "A02 U1 web-1 800W", "A02 U2 web-2 200W"));
    EXPECT_THAT((*deviceCalled(measured, "db-1").measured)->basis, HasSubstr("peak of A01"));
    EXPECT_EQ(headlineOf(reviewReadings(measured)), "1 name is not in the plan");
    EXPECT_EQ(reviewReadings(must(assignSeries(logged, 2, "db-1"))).back().result, ReadingResult::Within);

    must(savePlan(measured, scratch.path("p.rackplan")));
    EXPECT_EQ(must(loadPlan(scratch.path("p.rackplan"))), measured);
    EXPECT_EQ(withoutLog(measured, "log.csv"), plan);
    EXPECT_EQ(deviceCalled(withReadings(measured, must(logOf("Time,Rack,kW\n2026-02-03 10:00,A01,4\n")).series), "db-2")
                  .draw(),
              watts(1000));
}

TEST_F(Logs, NeitherAmpsNorAShareIsPower) {
    for (const char* text :
         {"Time,Rack,Load (%)\n2026-01-03 10:00,A01,45\n", "Time,Rack,Load\n2026-01-03 10:00,A01,12 A\n",
          "Time,Rack,Load (amps)\n2026-01-03 10:00,A01,12\n"}) {
        EXPECT_FALSE(logOf(text)) << text;
    }
}

std::size_t indexOf(const Plan& plan, std::string_view subject) {
    return static_cast<std::size_t>(std::ranges::find(*plan.readings, subject, &Series::subject) -
                                    plan.readings->begin());
}

TEST_F(Logs, ARacksDevicesAddUpToItsPeakWhateverIsChosenFirst) {
    plan = withReadings(plan, must(logOf("Time,Name,kW\n2026-01-03 10:00,A01,2\n2026-01-03 10:00,db-1,0.4\n")).series);
    const std::size_t rack = indexOf(plan, "A01");
    const std::size_t device = indexOf(plan, "db-1");
    const Plan shared = usePeaks(plan, {rack}, true);
    const Plan both = usePeaks(shared, {device}, true);
    EXPECT_EQ(deviceCalled(both, "db-2").draw(), watts(1600));
    EXPECT_EQ(both, usePeaks(plan, {rack, device}, true));
    EXPECT_EQ(usePeaks(both, {device}, false), shared);
}

TEST_F(Logs, ADeviceNamedAfterItsRackDoesNotMarkTheRackAsMeasured) {
    plan = must(imported("Rack,U,Name,Watts\nA01,1,sw-A01,300\nA01,2,db-1,1000\n")).plan;
    plan =
        withReadings(plan, must(logOf("Time,Name,kW\n2026-01-03 10:00,A01,1\n2026-01-03 10:00,sw-A01,0.2\n")).series);
    for (const ReadingReview& review : reviewReadings(usePeaks(plan, {indexOf(plan, "sw-A01")}, true))) {
        EXPECT_EQ(review.inUse, review.series.subject == "sw-A01") << review.title();
    }
}

TEST(ReadingsHeadline, DoesNotPassARoomThatIsOnlyPartlyLogged) {
    EXPECT_THAT(headlineOf(std::vector{ReadingReview{.result = ReadingResult::Partial}}), HasSubstr("only part"));
}

} // namespace
} // namespace rackwright::test
