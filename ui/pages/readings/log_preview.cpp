#include "ui/pages/readings/log_preview.h"

#include "core/base/format.h"
#include "core/document/reports/records_chapter.h"
#include "core/import/readings/log_file.h"
#include "core/records/readings_review.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/preview_dialog.h"
#include "ui/workspace/workspace.h"

namespace rackwright {
namespace {

PreviewDialog::Preview previewOfLog(const Plan& plan, const Log& log) {
    PreviewDialog::Preview preview{withLog(plan, log), {}, log.accounts, log.questions};
    std::ranges::transform(log.notes, std::back_inserter(preview.account), formatSentence);
    std::vector<ReadingReview> reviews = reviewReadings(preview.plan);
    const std::size_t earlier = preview.plan.readings->size() - log.series.size();
    std::erase_if(reviews, [&](const ReadingReview& review) { return review.index < earlier; });
    preview.headline = qs(headlineOf(reviews));
    for (const ReadingReview& review : reviews) {
        preview.rows.push_back({{{qs(review.resultText()), toneOf(review.result)},
                                 {qs(review.title())},
                                 {qs(labelOf(review.series.measure))},
                                 {qs(formatNumber(static_cast<double>(review.series.count)))},
                                 {qs(review.shown(review.series.peak))},
                                 {qs(review.shown(review.nameplate))},
                                 {qs(review.shown(review.limit))}}});
    }
    return preview;
}

} // namespace

void importLogs(Workspace& workspace, const Workbooks& books, QWidget* parent) {
    const auto tr = [](const char* text) { return PreviewDialog::tr(text); };
    PreviewDialog dialog(
        books,
        {{tr("Result"), 148},
         {tr("Rack or device")},
         {tr("Measure"), 140},
         {tr("Readings"), 90, true},
         {tr("Peak"), 90, true},
         {tr("Nameplate"), 98, true},
         {tr("Limit"), 90, true}},
        [plan = workspace.plan()](const std::vector<Workbook>& read, const Answers& answers) {
            return readLogs(read, plan, answers).map([&](const Log& log) { return previewOfLog(plan, log); });
        },
        parent);
    if (dialog.exec() == QDialog::Accepted) {
        workspace.apply(dialog.windowTitle(), dialog.preview().plan);
        workspace.showPage(PageId::Readings);
    }
}

} // namespace rackwright
