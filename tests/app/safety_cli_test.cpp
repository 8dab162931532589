// Jobs on which a false pass, a lost file or a leak would be signed for. The inputs are in tests/data/safety.
#include "tests/app/cli_fixture.h"

#include <QFile>

namespace rackwright::test {
namespace {

using testing::Contains;
using testing::Not;

class Safety : public Cli {
protected:
    static QString input(const QString& name) { return sourcePath("tests/data/safety/" + name); }

    json checked(const QString& brief) const {
        design(input(brief));
        return answerTo({"check", plan});
    }

    static std::vector<std::string> errorsIn(const json& check) {
        std::vector<std::string> rules;
        for (const json& finding : check["findings"]) {
            if (finding["severity"] == "error") {
                rules.push_back(finding["rule"]);
            }
        }
        return rules;
    }

    static json findingIn(const json& answer, const std::string& rule) {
        for (const json& finding : answer["findings"]) {
            if (finding["rule"] == rule) {
                return finding;
            }
        }
        throw std::runtime_error("there is no finding of " + rule);
    }

    std::string textOfReport(const QString& kind, const QString& of) const {
        const QString pdf = scratch.path(kind + ".pdf");
        const Finished printed = run({"report", kind, of, "-o", pdf});
        EXPECT_EQ(printed.status, 0) << printed.err;
        return textOfPdf(pdf);
    }

    void expectKept(const QString& file, const QStringList& command) const {
        const std::string before = contentsOf(file);
        const Finished refused = run(command);
        EXPECT_EQ(refused.status, 2) << command.join(' ').toStdString();
        EXPECT_TRUE(contentsOf(file) == before) << command.join(' ').toStdString();
    }
};

TEST_F(Safety, ARowOnNoBuswayIsAnError) {
    const json unfed = findingIn(answerTo({"check", input("unfed-row.rackplan")}), "power.unfed");
    EXPECT_EQ(unfed["severity"], "error");
    EXPECT_NEAR(unfed["required"].get<double>(), 568, 1);
    EXPECT_THAT(textOfReport("audit", input("unfed-row.rackplan")), HasSubstr("has no supply"));
}

TEST_F(Safety, CoolantFlowCarriesTheHeatAtTheStatedRise) {
    const json coolant = answerTo({"cooling", input("coolant-rise.rackplan")})["rooms"][0]["coolant"];
    EXPECT_NEAR(coolant["required"].get<double>(), 770, 25);
    EXPECT_THAT(errorsIn(answerTo({"check", input("coolant-rise.rackplan")})), Contains("liquid.cdu-flow"));
}

TEST_F(Safety, TheMatrixOffersNothingThatTheUpsCannotCarry) {
    const json candidates = answerTo({"match", input("small-ups.yaml")})["workloads"][0]["candidates"];
    ASSERT_FALSE(candidates.empty());
    for (const json& candidate : candidates) {
        EXPECT_NE(candidate["standing"], "fits") << candidate["system"];
    }
}

TEST_F(Safety, CdusThatRejectToAirServeLiquidCooledSystems) {
    EXPECT_THAT(run({"match", input("air-cooled-cdus.yaml"), "--json"}).out, Not(HasSubstr("has no liquid")));
}

TEST_F(Safety, AJobIsSizedOnTheFabricThatItGets) {
    const json check = checked("slow-fabric.yaml");
    EXPECT_THAT(errorsIn(check), testing::IsEmpty());
    EXPECT_THAT(textOfReport("proposal", plan), Not(HasSubstr("the servers needed")));
}

TEST_F(Safety, ANorthAmericanCircuitIsHeldToFourFifths) {
    const json check = checked("us-circuit.yaml");
    EXPECT_EQ(check["racks"][0]["devices"].size(), 1U);
    EXPECT_EQ(check["unracked"].size(), 1U);
    EXPECT_THAT(findingIn(check, "power.code-assumed")["message"].get<std::string>(), HasSubstr("48 A"));
}

TEST_F(Safety, ARackKeepsItsOwnTighterCircuit) {
    const json rack = checked("tighter-rack.yaml")["racks"][0];
    EXPECT_NEAR(rack["usable_kw"].get<double>(), 230 * 16 * 0.95 / 1000, 0.01);
    EXPECT_EQ(rack["devices"].size(), 1U);
}

TEST_F(Safety, TheVerdictIsTheWorstOfAllPhases) {
    EXPECT_THAT(errorsIn(checked("early-phase.yaml")), Contains("air.rack"));
    EXPECT_EQ(run({"check", plan}).status, 1);
}

TEST_F(Safety, ACs3NeedsWater) {
    EXPECT_THAT(errorsIn(checked("dry-cs3.yaml")), Contains("liquid.missing"));
}

TEST_F(Safety, TheHeadlineCountsEveryFailingRack) {
    std::string rows = "Rack,U,Name,Model,Power (W)\n";
    for (int rack = 1; rack <= 20; ++rack) {
        rows += std::to_string(rack) + "R,1,s" + std::to_string(rack) + ",PowerEdge R760," +
                std::to_string(4000 + rack % 3 * 500) + "\n";
    }
    scratch.write("hall.csv", rows);
    design(scratch.write("over.yaml", "inventory: hall.csv\nsite: {racks: {feeds: {count: 2, volts: 230, amps: 16}}}"));
    const std::string text = run({"check", plan}).out;
    EXPECT_THAT(text.substr(0, text.find("\n\n")), HasSubstr("all 20 racks"));
}

TEST_F(Safety, ACappedPlanOpensAfterItsAcceleratorIsUpdated) {
    const auto withOwnCatalog = [&](const QStringList& arguments) {
        return runCli(arguments, {}, scratch.path("data"));
    };
    design(input("capped.yaml"));
    ASSERT_EQ(withOwnCatalog({"catalog", "import", input("h100-750w.json")}).status, 0);
    ASSERT_EQ(withOwnCatalog({"catalog", "update", plan, "-o", plan}).status, 0);
    const Finished check = run({"check", plan});
    EXPECT_EQ(check.status, 0);
    EXPECT_EQ(check.err, "");
}

TEST_F(Safety, APlanThatWasSavedDamagedOpensAndSaysWhatWasRepaired) {
    const Finished check = run({"check", input("saved-damaged.rackplan")});
    EXPECT_NE(check.status, 2);
    EXPECT_THAT(check.err, HasSubstr("epaired"));
}

TEST_F(Safety, AClientSeesNeitherAnotherTenantNorTheMargin) {
    design(input("other-tenant.yaml"));
    for (const char* kind : {"audit", "proposal", "install"}) {
        const std::string text = textOfReport(kind, plan);
        for (const char* secret : {"rivalbank", "Rival Bank", "late payer", "SN998877", "333,777", "37.3"}) {
            EXPECT_THAT(text, Not(HasSubstr(secret))) << kind;
        }
    }
    const QString sent = scratch.path("sent.rackplan");
    ASSERT_TRUE(QFile::copy(plan, sent));
    EXPECT_THAT(run({"cost", plan, "--internal", "--json"}).out, HasSubstr("667554"));
    EXPECT_THAT(run({"cost", sent, "--internal", "--json"}).out, Not(HasSubstr("667554")));
    EXPECT_EQ(answerTo({"cost", sent})["capex"], answerTo({"cost", plan})["capex"]);
}

TEST_F(Safety, ABillIsWithinItsBudgetOrAFinding) {
    const json check = checked("over-budget.yaml");
    const bool over = answerTo({"cost", plan})["capex"].get<double>() > 700'000;
    EXPECT_EQ(std::ranges::count(errorsIn(check), "cost.budget"), over ? 1 : 0);
    EXPECT_EQ(findingIn(answerTo({"cost", plan, "--set", "tax=50%"}), "cost.budget")["severity"], "error");
}

TEST_F(Safety, AmbiguousMoneyIsRefused) {
    const Finished grouped = run({"cost", input("grouped-price.yaml")});
    EXPECT_EQ(grouped.status, 2);
    EXPECT_THAT(grouped.err, HasSubstr("400.000"));
    const Finished bare =
        run({"cost", scratch.write("one.yaml", "{hardware: [{type: dgx-h100}], costs: {discount: 1}}")});
    EXPECT_EQ(bare.status, 2);
    EXPECT_THAT(bare.err, HasSubstr("1%"));
}

TEST_F(Safety, TaxDoesNotChangeTheAdvice) {
    const json taxed = answerTo({"cost", input("hospital.rackplan")})["sourcing"];
    const json free = answerTo({"cost", input("hospital.rackplan"), "--set", "tax=0%"})["sourcing"];
    EXPECT_EQ(taxed["best"], free["best"]);
    EXPECT_NEAR(taxed["saving"].get<double>(), free["saving"].get<double>(), 1);
}

TEST_F(Safety, NoOutputReplacesAnInputOrAFileOfAnotherKind) {
    design(example);
    const QString other = scratch.path("other.rackplan");
    ASSERT_TRUE(QFile::copy(plan, other));
    expectKept(other, {"report", "audit", plan, "-o", other});
    expectKept(plan, {"export", plan, "--format", "inventory", "-o", plan});

    const QString list = scratch.path("list.xlsx");
    ASSERT_EQ(run({"cost", plan, "-o", list}).status, 0);
    expectKept(list, {"cost", plan, "--prices", list, "-o", list});

    const QString inventory = scratch.write("hall.csv", "Rack,U,Model\nA01,1,PowerEdge R660\n");
    const QString brief = scratch.write("hall.yaml", "inventory: hall.csv");
    expectKept(inventory, {"design", brief, "-o", inventory});
    expectKept(brief, {"design", brief, "-o", brief});
    expectKept(inventory, {"import", inventory, "-o", inventory});
}

TEST_F(Safety, ReplacingAPlanKeepsTheOldOneBesideIt) {
    design(input("other-tenant.yaml"));
    const std::string costs = run({"cost", plan, "--internal", "--json"}).out;
    design(example);
    EXPECT_EQ(run({"cost", plan + ".bak", "--internal", "--json"}).out, costs);
}

TEST_F(Safety, ARackKeepsWhatLittleItsRowSaysOfItsFeeds) {
    for (const char* facts :
         {"Feed amps\nA01,1,s,PowerEdge R760,30", "Feed volts,Feed amps\nA01,1,s,PowerEdge R760,415,30"}) {
        scratch.write("hall.csv", std::string("Rack,U,Name,Model,") + facts + "\n");
        design(scratch.write("job.yaml", "inventory: hall.csv\nsite: {code: nec, power_factor: 1, racks: {feeds: "
                                         "{count: 2, volts: 415, amps: 60, phases: 3}}}"));
        EXPECT_NEAR(answerTo({"check", plan})["racks"][0]["usable_kw"].get<double>(), 17.25, 0.01) << facts;
    }
}

TEST_F(Safety, AClientIsNotBilledForAnotherTenantsRack) {
    scratch.write("hall.csv", "Rack,U,Name,Model,Power (W),Tenant\nA01,1,secret-1,PowerEdge "
                              "R760,9000,Rival\nA02,1,own-1,PowerEdge R760,500,Acme\n");
    design(scratch.write(
        "job.yaml", "client: Acme\ninventory: hall.csv\nsite: {racks: {feeds: {count: 2, volts: 230, amps: 32}}}"));
    ASSERT_EQ(run({"check", plan}).status, 1);
    const std::string bill = run({"cost", plan}).out;
    EXPECT_THAT(bill, Not(HasSubstr("A01")));
    EXPECT_THAT(bill, Not(HasSubstr("secret")));
}

TEST_F(Safety, APriceListWithAnAmbiguousFigureIsRefused) {
    for (const char* list : {"id,price\ndgx-h100,400.000\n", "id,discount\ndgx-h100,1\n"}) {
        const Finished refused = run({"cost", example, "--prices", scratch.write("list.csv", list)});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("cell B2"));
        EXPECT_THAT(refused.err, HasSubstr("may mean"));
    }
}

} // namespace
} // namespace rackwright::test
