#include "ui/pages/readings/readings_page.h"

#include "core/document/reports/records_chapter.h"
#include "ui/pages/readings/reading_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/inspector_panel.h"
#include "ui/widgets/rows_view.h"

#include <QAction>
#include <QCoreApplication>
#include <QStackedLayout>

#include <algorithm>

namespace rackwright {

/// One series: what to make of it, what it is of, and whether its peak stands in.
class SeriesInspector : public InspectorPanel {
    Q_DECLARE_TR_FUNCTIONS(SeriesInspector)

public:
    explicit SeriesInspector(Workspace& workspace) : InspectorPanel(workspace), workspace_(workspace) {}

    void setReview(const ReadingReview& review) {
        const auto shape = [](const ReadingReview& of) {
            return std::tuple(of.index, of.series.measure, of.series.subject.empty(), of.canStandIn(),
                              of.doubt.has_value());
        };
        const bool same = review_ && shape(*review_) == shape(review);
        review_ = review;
        if (!same) {
            rebuild([this] { fill(); });
        }
        setTitles(qs(review.title()), qs(labelOf(review.series.measure)));
        reread();
    }

private:
    void fill() {
        QLabel* advice = makeParagraph({});
        form().addSection(tr("What it shows"));
        form().addWide(advice);
        follow([this, advice] { advice->setText(qs(review_->advice())); });
        if (isOneOf(review_->series.measure, {Measure::Power, Measure::Inlet}) && !review_->series.subject.empty()) {
            form().addSection(tr("In the plan"));
            form().addText(
                tr("Rack or device"), [this] { return review_->series.subject; },
                [this](const std::string& name) {
                    return workspace_.tryApply(tr("Assign readings"),
                                               assignSeries(workspace_.plan(), review_->index, name));
                });
        }
        if (review_->doubt) {
            form().addWide(makeButton(tr("Confirm that this peak is right"), ButtonRole::Plain, [this] {
                workspace_.apply(tr("Confirm a peak"), confirmPeak(workspace_.plan(), review_->index));
            }));
        }
        if (review_->canStandIn()) {
            addPeakRows();
        }
        form().addSection(tr("Log"));
        addNote([this] { return qs(review_->series.source); });
        form().addWide(makeButton(tr("Remove this log"), ButtonRole::Link, [this] {
            workspace_.apply(tr("Remove %1").arg(qs(review_->series.source)),
                             withoutLog(workspace_.plan(), review_->series.source));
        }));
    }

    void addPeakRows() {
        form().addFlag(
            tr("Budget at the measured peak"), [this] { return review_->inUse; },
            [this](bool used) {
                return workspace_.tryApply(used ? tr("Use a measured peak") : tr("Go back to the nameplate"),
                                           usePeaks(workspace_.plan(), {review_->index}, used));
            });
        addNote([this] {
            return (review_->rack ? tr("It is shared among the rack's existing devices by their nameplates. ")
                                  : QString()) +
                   tr("Planned equipment keeps its maximum draw. Make sure that the log covers the busiest period.");
        });
    }

    Workspace& workspace_;
    std::optional<ReadingReview> review_;
};

ReadingsPage::ReadingsPage(Workspace& workspace)
    : Page(workspace), stack_(new QStackedLayout(this)), headline_(makeParagraph({}, TextRole::Title)),
      detail_(makeParagraph({}, TextRole::Muted)), chartTitle_(makeParagraph({}, TextRole::Heading)),
      allPeaks_(makeButton({}, ButtonRole::Plain, [this] { toggleAllPeaks(); })), chart_(new ReadingView),
      table_(new RowsView(tr("Series"), {{tr("Result"), 148},
                                         {tr("Rack or device")},
                                         {tr("Measure"), 128},
                                         {tr("Peak"), 76, true},
                                         {tr("Mean"), 76, true},
                                         {tr("Nameplate"), 98, true},
                                         {tr("Limit"), 76, true},
                                         {tr("Budgets use"), 96}})),
      inspector_(new SeriesInspector(workspace)) {
    stack_->addWidget(makeEmptyState(
        tr("See what the room really draws"),
        tr("Import a PDU, meter or sensor log (time, rack or device, kW, inlet temperature), or nvidia-smi's CSV.\nA "
           "measured peak can then stand in for the nameplates of existing equipment."),
        {makeButton(tr("Import logs…"), ButtonRole::Primary, [this] { emit importRequested(); })}));
    stack_->addWidget(makeContent());
    addAction(tr("&Paste a log"), QKeySequence::Paste, this, &ReadingsPage::pasteRequested);
    table_->onCurrentRow([this](int) { showCurrent(); });
}

QWidget* ReadingsPage::makeContent() {
    QHBoxLayout* bar = makeRow();
    bar->addWidget(headline_, 1);
    bar->addWidget(allPeaks_, 0, Qt::AlignTop);
    bar->addWidget(makeButton(tr("Import logs…"), ButtonRole::Plain, [this] { emit importRequested(); }), 0,
                   Qt::AlignTop);
    QVBoxLayout* column = makeColumn(nullptr, 16, 8);
    column->addLayout(bar);
    column->addWidget(detail_);
    QVBoxLayout* card = addCard(column, {}, 1);
    card->addWidget(chartTitle_);
    card->addWidget(chart_, 1);
    addCard(column, {}, 1)->addWidget(table_);
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(content, 0, 0);
    row->addLayout(column, 1);
    row->addWidget(inspector_);
    return content;
}

void ReadingsPage::refresh() {
    const auto current = static_cast<std::size_t>(table_->currentIndex().row());
    const std::size_t shown = current < reviews_.size() ? reviews_[current].index : std::string::npos;
    reviews_ = reviewReadings(workspace().plan());
    stack_->setCurrentIndex(reviews_.empty() ? 0 : 1);
    setFocusProxy(reviews_.empty() ? nullptr : table_);
    headline_->setText(qs(headlineOf(reviews_)));
    detail_->setText(qs(standingInText(workspace().plan())));
    allPeaks_->setVisible(std::ranges::any_of(reviews_, &ReadingReview::canStandIn));
    allPeaks_->setText(allPeaksInUse() ? tr("Go back to nameplates") : tr("Budget at measured peaks"));
    table_->setRows(static_cast<int>(reviews_.size()), [this](int row, int column) -> RowsView::Cell {
        const ReadingReview& review = reviews_.at(static_cast<std::size_t>(row));
        switch (column) {
        case 0: return {qs(review.resultText()), toneOf(review.result)};
        case 1: return {qs(review.title())};
        case 2: return {.text = qs(labelOf(review.series.measure)), .muted = true};
        case 3: return {.text = qs(review.shown(review.series.peak)), .value = review.cellOf(review.series.peak)};
        case 4: return {.text = qs(review.shown(review.series.mean)), .value = review.cellOf(review.series.mean)};
        case 5: return {.text = qs(review.shown(review.nameplate)), .value = review.cellOf(review.nameplate)};
        case 6:
            return {.text = qs(review.shown(review.limit)),
                    .tip = qs(review.limitName),
                    .value = review.cellOf(review.limit)};
        default: return {.text = qs(review.budgetBasis()), .muted = !review.inUse};
        }
    });
    auto next = std::ranges::find(reviews_, shown, &ReadingReview::index);
    if (next == reviews_.end()) {
        next =
            std::ranges::find(reviews_, Tone::Bad, [](const ReadingReview& review) { return toneOf(review.result); });
    }
    table_->setCurrentRow(next == reviews_.end() ? 0 : static_cast<int>(next - reviews_.begin()));
    showCurrent();
}

void ReadingsPage::showCurrent() {
    if (const auto row = static_cast<std::size_t>(table_->currentIndex().row()); row < reviews_.size()) {
        const ReadingReview& review = reviews_[row];
        chartTitle_->setText(qs(review.title()) + " · " + qs(labelOf(review.series.measure)));
        chart_->setReview(review);
        inspector_->setReview(review);
    }
}

bool ReadingsPage::allPeaksInUse() const {
    // Of two logs of one rack, only the higher peak stands in.
    return std::ranges::all_of(reviews_, [this](const ReadingReview& review) {
        return !review.canStandIn() || std::ranges::any_of(reviews_, [&](const ReadingReview& other) {
            return other.inUse && other.rack == review.rack && other.device == review.device;
        });
    });
}

void ReadingsPage::toggleAllPeaks() {
    std::vector<std::size_t> all;
    std::ranges::transform(reviews_, std::back_inserter(all), &ReadingReview::index);
    workspace().apply(allPeaks_->text(), usePeaks(workspace().plan(), all, !allPeaksInUse()));
}

} // namespace rackwright
