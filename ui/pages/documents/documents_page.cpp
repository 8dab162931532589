#include "ui/pages/documents/documents_page.h"

#include "core/base/format.h"
#include "core/plan/edits/phase_edits.h"
#include "core/plan/tenancy.h"
#include "ui/pages/documents/document_rows.h"
#include "ui/pages/documents/page_preview.h"
#include "ui/pages/documents/proposal_panel.h"
#include "ui/render/pdf.h"
#include "ui/render/report_files.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/sending.h"
#include "ui/workspace/preferences.h"

#include <QButtonGroup>
#include <QDir>
#include <QOperatingSystemVersion>
#include <QPageRanges>
#include <QPrintDialog>
#include <QPrinter>
#include <QScrollArea>

#include <algorithm>

namespace rackwright {
namespace {

/// Qt's own dialog, on Linux, hands a list of pages to CUPS as well as to us, and CUPS would choose among those already
/// chosen. So there the choice is left to CUPS alone.
constexpr bool choosesPages = QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Unknown;

/// A scope that is refused gives its reason, and never the whole plan.
Document scopedReport(Report report, const ReportScope& scope, const Plan& plan, const Catalog& catalog) {
    const Result<Plan> part = limitedTo(scope, plan);
    return part ? reportOf(report, *part, catalog, today())
                : Document{.blocks = {Paragraph{formatSentence(capitalised(part.error().message))}}};
}

/// With the order and the copies that the dialog asks for, where the printer does not make them itself.
std::vector<std::size_t> inPrintingOrder(std::vector<std::size_t> pages, const QPrinter& printer) {
    if (printer.pageOrder() == QPrinter::LastPageFirst) {
        std::ranges::reverse(pages);
    }
    const std::size_t copies = printer.supportsMultipleCopies() ? 1 : static_cast<std::size_t>(printer.copyCount());
    std::vector<std::size_t> order(pages.size() * copies);
    for (std::size_t index = 0; index < order.size(); ++index) {
        order[index] = pages[printer.collateCopies() ? index % pages.size() : index / copies];
    }
    return order;
}

} // namespace

DocumentsPage::DocumentsPage(Workspace& workspace)
    : Page(workspace), form_(new Form(workspace, 160)), length_(makeLabel({}, TextRole::Caption)),
      cautions_(makeParagraph({}, TextRole::Problem)),
      bill_(makeButton(tr("Bill of materials as XLSX…"), ButtonRole::Plain, [this] { emit billRequested(); })),
      slides_(makeButton(tr("As slides…"), ButtonRole::Plain, [this] { emit exportRequested(report_, "pptx"); })),
      workbook_(makeButton(tr("As a workbook…"), ButtonRole::Plain, [this] { emit exportRequested(report_, "xlsx"); })),
      drawing_(makeButton(tr("For CAD, as DXF…"), ButtonRole::Plain, [this] { emit exportRequested(report_, "dxf"); })),
      preview_(new PagePreview), proposal_(new ProposalPanel(workspace)) {
    QStringList names;
    for (const Named<Report>& name : namesOf<Report>) {
        // Ten whole names do not fit in one row.
        names.append(name.value >= Report::Capacity ? qs(name.label).section(' ', 0, 0) : qs(name.label));
    }
    QHBoxLayout* tools = makeRow(nullptr, 0, 6);
    tools->setContentsMargins(14, 9, 14, 6);
    QHBoxLayout* beneath = makeRow(nullptr, 0, 0);
    beneath->addWidget(makePanel());
    beneath->addWidget(preview_, 1);
    beneath->addWidget(proposal_);
    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addLayout(tools);
    column->addLayout(beneath, 1);
    connect(&workspace, &Workspace::planReplaced, this, [this] { scope_ = {}; });
    refreshOn(&Workspace::planReplaced);
    refreshOn(&Workspace::outagesChanged);
    reports_ = makeSegments("documents/report", names, [this](int index) {
        report_ = static_cast<Report>(index);
        proposal_->setVisible(report_ == Report::Proposal);
        bill_->setVisible(report_ == Report::Proposal);
        slides_->setVisible(isWrittenAs(report_, OutputKind::Slides));
        workbook_->setVisible(isWrittenAs(report_, OutputKind::Workbook));
        drawing_->setVisible(isWrittenAs(report_, OutputKind::Dxf));
        cautions_->hide();
        preview_->setPages({});
        if (isVisible()) {
            refresh();
        }
    });
    tools->addWidget(reports_);
    tools->addStretch();
    tools->addWidget(length_);
    connect(preview_, &PagePreview::scrolled, this, &DocumentsPage::showPlace);
    connect(proposal_, &ProposalPanel::sectionChosen, this, [this](const QString& title) {
        const std::vector<Bookmark>& marks = preview_->pages().bookmarks;
        if (const auto mark = std::ranges::find(
                marks, title, [](const Bookmark& each) { return qs(each.heading.text).section(": ", -1); });
            mark != marks.end()) {
            preview_->goTo(*mark);
        }
    });
}

QWidget* DocumentsPage::makePanel() {
    addScopeRows();
    addTitleRows(*form_, workspace());
    addCompanyRows(*form_, workspace());
    addLayoutRows(*form_, [this] { refresh(); });
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, 14, 8);
    column->addWidget(
        makeButton(tr("Export as PDF…"), ButtonRole::Primary, [this] { emit exportRequested(report_, "pdf"); }));
    QHBoxLayout* others = makeRow(nullptr, 0, 8);
    others->addWidget(
        makeButton(tr("For Word…"), ButtonRole::Plain, [this] { emit exportRequested(report_, "docx"); }));
    others->addWidget(makeButton(tr("Print…"), ButtonRole::Plain, [this] { print(); }));
    column->addLayout(others);
    QPushButton* issue =
        makeButton(tr("Issue as a revision…"), ButtonRole::Plain, [this] { emit issueRequested(report_); });
    issue->setToolTip(
        tr("Freezes a named, dated copy of the plan and of this document inside the plan, and exports the PDF"));
    column->addWidget(issue);
    column->addWidget(slides_);
    column->addWidget(workbook_);
    column->addWidget(drawing_);
    column->addWidget(bill_);
    column->addWidget(form_);
    column->addWidget(cautions_);
    column->addStretch();
    auto* panel = new QWidget;
    dress(panel, Surface::Panel, Edge::Right);
    panel->setFixedWidth(280);
    makeColumn(panel)->addWidget(makeScroller(content));
    return panel;
}

void DocumentsPage::addScopeRows() {
    form_->addSection(tr("Limit it to"));
    const auto tenants = [this] {
        Form::Choices choices{
            {"", workspace().plan().project.client.empty() ? tr("Not limited") : tr("As the client may see it")}};
        for (const std::string& tenant : tenantsIn(workspace().site())) {
            choices.emplace_back(tenant, qs(tenant));
        }
        return choices;
    };
    form_->addChoice(
        tr("Tenant"), tenants, [this] { return scope().tenant; },
        [this](const std::string& tenant) {
            scope_.tenant = tenant;
            refresh();
            return Result<void>();
        });
    const auto phases = [this] {
        const Plan& plan = workspace().plan();
        Form::Choices choices{{"", tr("Every phase")}};
        for (const int phase : isOfOnePhase(report_) ? phasesOf(plan) : std::set<int>()) {
            choices.emplace_back(std::to_string(phase), qs(nameOfPhase(activeOptionOf(plan)->phases, phase)));
        }
        return choices;
    };
    form_->addChoice(
        tr("Phase"), phases, [this] { return scope().phase ? std::to_string(*scope().phase) : ""; },
        [this](const std::string& key) {
            scope_.phase = key.empty() ? std::nullopt : std::optional(std::stoi(key));
            refresh();
            return Result<void>();
        });
}

ReportScope DocumentsPage::scope() const {
    const bool phased = scope_.phase && isOfOnePhase(report_) && phasesOf(workspace().plan()).contains(*scope_.phase);
    const bool limited = !scope_.tenant.empty() && std::ranges::count(tenantsIn(workspace().site()), scope_.tenant) > 0;
    return {limited ? scope_.tenant : "", phased ? scope_.phase : std::nullopt,
            report_ == Report::Maintenance ? workspace().failed() : Outages()};
}

void DocumentsPage::showReport(Report report, std::optional<int> phase) {
    scope_.phase = phase;
    markStale();
    reports_->findChild<QButtonGroup*>()->button(static_cast<int>(report))->click();
}

void DocumentsPage::print() {
    if (!mayGoOut(report_, workspace(), this)) {
        return;
    }
    QPrinter printer(QPrinter::HighResolution);
    printer.setDocName(qs(labelOf(report_)) + " " + qs(workspace().plan().project.name));
    printer.setPageSize(QPageSize(preferences::paper() == Paper::A4 ? QPageSize::A4 : QPageSize::Letter));
    QPrintDialog dialog(&printer, this);
    dialog.setOption(QPrintDialog::PrintPageRange, choosesPages);
    dialog.setOption(QPrintDialog::PrintToFile, choosesPages);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    printer.setFullPage(true);
    const Paper paper = printer.pageLayout().pageSize().id() == QPageSize::Letter ? Paper::Letter : Paper::A4;
    const QPageRanges ranges =
        choosesPages && printer.printRange() == QPrinter::PageRange ? printer.pageRanges() : QPageRanges();
    std::size_t count = 0;
    std::vector<std::size_t> chosen;
    bool printed = false;
    const ReportScope limits = scope();
    const bool waited = workspace().waitFor(tr("Print"), [&](const Progress& progress) {
        const Pages pages = paginate(scopedReport(report_, limits, workspace().plan(), workspace().catalog()), paper);
        count = pages.sheets.size();
        chosen = pagesIn(ranges, count);
        printed = !chosen.empty() &&
                  printPages(pages, inPrintingOrder(chosen, printer), printer, {progress.stop, [&](double share) {
                                                                                    if (!progress(share)) {
                                                                                        printer.abort();
                                                                                    }
                                                                                }});
    });
    const QString pages = qs(formatCount(static_cast<double>(chosen.size()), "page"));
    if (printed) {
        const QString file = QDir::toNativeSeparators(printer.outputFileName());
        workspace().announce(file.isEmpty() ? tr("Sent %1 to the printer").arg(pages)
                                            : tr("Printed %1 to %2").arg(pages, file));
    } else if (waited) {
        workspace().complain(chosen.empty() ? tr("Nothing was printed: the document ends on page %1").arg(count)
                                            : tr("The printer did not take the document"));
    }
}

void DocumentsPage::showPlace() {
    if (const std::size_t count = preview_->pages().sheets.size(); count > 0) {
        length_->setText(tr("Page %1 of %2").arg(preview_->pageInView() + 1).arg(count));
    }
}

void DocumentsPage::refresh() {
    struct Preview {
        Pages pages;
        ProposalWording wording;
        Cautions cautions;
    };
    form_->refresh();
    proposal_->refresh();
    length_->setText(tr("Setting the pages…"));
    typesetting_.start(
        [report = report_, limits = scope(), plan = workspace().plan(), catalog = workspace().catalog(),
         paper = preferences::paper()] {
            const Date day = rackwright::today();
            return Preview{paginate(scopedReport(report, limits, plan, catalog), paper),
                           report == Report::Proposal ? generatedWording(plan, catalog, day) : ProposalWording(),
                           cautionsBefore(report, plan, catalog, day)};
        },
        [this](Preview set) {
            preview_->setPages(std::move(set.pages));
            showPlace();
            proposal_->setGenerated(std::move(set.wording));
            std::vector<std::string>& lines = set.cautions.belowCost;
            lines.insert(lines.end(), set.cautions.unconfirmed.begin(), set.cautions.unconfirmed.end());
            cautions_->setText(tr("Before it goes out:") + "\n" + qs(joined(lines, "\n")));
            cautions_->setVisible(!lines.empty());
        });
}

} // namespace rackwright
