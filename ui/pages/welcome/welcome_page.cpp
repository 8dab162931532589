#include "ui/pages/welcome/welcome_page.h"

#include "core/document/drawings/elevation.h"
#include "core/io/brief/brief_file.h"
#include "core/io/catalog/catalog_json.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drawing_view.h"
#include "ui/workspace/preferences.h"

#include <QDir>
#include <QScrollArea>

namespace rackwright {
namespace {

/// A card that is one button.
class Tile : public QPushButton {
public:
    Tile(const QString& title, const QString& text, QWidget* picture = nullptr) {
        setProperty("role", "tile");
        setAccessibleName(title);
        setAccessibleDescription(text);
        setCursor(Qt::PointingHandCursor);
        setAutoDefault(true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QVBoxLayout* column = makeColumn(this, 16, 4);
        if (picture != nullptr) {
            column->addWidget(picture);
            column->addSpacing(8);
        }
        column->addWidget(makeParagraph(title, TextRole::Heading));
        column->addWidget(makeParagraph(text, TextRole::Muted));
        column->addStretch();
        for (QWidget* part : findChildren<QWidget*>()) {
            part->setAttribute(Qt::WA_TransparentForMouseEvents);
        }
    }

    // A button sizes itself by its text, and this one has none.
    QSize sizeHint() const override { return layout()->sizeHint(); }
};

/// The first few racks of an example, as it really designs.
Drawing drawPreview(const QString& brief) {
    constexpr double pitch = RackGeometry::width + 8;
    constexpr std::size_t mostRacks = 5;
    const Result<Plan> plan = designFromFile(brief, builtInCatalog());
    const Site site = plan ? siteOf(*plan) : Site{};
    const std::vector<Shared<Rack>> racks = allRacks(site);
    Drawing preview;
    for (std::size_t index = 0; index < std::min(racks.size(), mostRacks); ++index) {
        const RackBudgets budgets = budgetsOf(*racks[index], site.standards);
        Drawing rack = drawElevation(*racks[index], budgets);
        std::erase_if(rack.shapes, [](const Shape& shape) { return std::holds_alternative<Lettering>(shape); });
        const Box cabinet = RackGeometry(*budgets.limits.units).cabinet();
        preview.place(rack, pitch * static_cast<double>(index), -cabinet.y);
        preview.width = pitch * static_cast<double>(index) + cabinet.width;
        preview.height = std::max(preview.height, cabinet.height);
    }
    return preview;
}

} // namespace

WelcomePage::WelcomePage() : recent_(makeColumn(nullptr, 0, 0)) {
    dress(this, Surface::Canvas);
    auto* content = new QWidget;
    content->setMaximumWidth(1120);
    QVBoxLayout* column = makeColumn(content, 36, 10);
    column->addWidget(makeLabel(tr("Plan a GPU datacenter"), TextRole::Display));
    column->addWidget(makeParagraph(
        tr("Size the hardware for a workload, rack it within the site's power and cooling, and print an audit that "
           "shows its working."),
        TextRole::Muted));
    column->addSpacing(8);
    addStarts(column);
    addExamples(column);
    addPatterns(column);
    column->addLayout(recent_);
    column->addStretch(1);

    QScrollArea* scroller = makeScroller(content);
    scroller->setAlignment(Qt::AlignHCenter);
    makeColumn(this)->addWidget(scroller);
}

void WelcomePage::addStarts(QVBoxLayout* column) {
    auto* workload = new Tile(tr("Start from a workload"),
                              tr("Describe a model and its demand. See which systems serve it, and how many."));
    auto* room = new Tile(tr("Start from a room"),
                          tr("State its power, cooling and feeds, then drag equipment into its racks."));
    auto* spreadsheet =
        new Tile(tr("Open my spreadsheet"), tr("The room's workbook, CSV file or NetBox export, just as it is."));
    connect(spreadsheet, &QPushButton::clicked, this, &WelcomePage::spreadsheetRequested);
    auto* open =
        new Tile(tr("Open a file"), tr("A saved .rackplan, or a brief in YAML. You can also drop one on this window."));
    connect(workload, &QPushButton::clicked, this, [this] { emit newPlanRequested(PageId::Workloads); });
    connect(room, &QPushButton::clicked, this, [this] { emit newPlanRequested(PageId::Site); });
    connect(open, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    QHBoxLayout* row = makeRow(nullptr, 0, 14);
    for (Tile* tile : {workload, spreadsheet, room, open}) {
        row->addWidget(tile, 1);
    }
    column->addWidget(makeLabel(tr("Start"), TextRole::Section));
    column->addLayout(row);
}

void WelcomePage::addExamples(QVBoxLayout* column) {
    const std::initializer_list<std::array<QString, 3>> examples{
        {"support-assistant", tr("Support assistant"),
         tr("Serve a 70B model to 2,000 requests in flight, and tune it monthly.")},
        {"air-cooled-room", tr("Air-cooled room"),
         tr("Six racks on A and B feeds. Try dragging a third DGX into one.")},
        {"training-cluster", tr("Training cluster"), tr("127 DGX H100 and their InfiniBand fabric, on three feeds.")},
        {"power-chain", tr("Two-UPS hall"),
         tr("Utility, generator, UPSs and coolers. Fail any of them on the Power page.")},
        {"liquid-hall", tr("Liquid-cooled hall"), tr("Sixteen GB200 NVL72, and the heat that still goes to air.")},
    };
    QHBoxLayout* row = makeRow(nullptr, 0, 14);
    for (const auto& [name, title, text] : examples) {
        const QString path = ":/examples/" + name + ".yaml";
        auto* picture = new DrawingView(drawPreview(path));
        picture->setFixedHeight(120);
        auto* tile = new Tile(title, text, picture);
        connect(tile, &QPushButton::clicked, this, [this, path] { emit fileRequested(path); });
        row->addWidget(tile, 1);
    }
    column->addWidget(makeLabel(tr("Examples"), TextRole::Section));
    column->addLayout(row);
}

void WelcomePage::addPatterns(QVBoxLayout* column) {
    const std::initializer_list<std::array<QString, 3>> patterns{
        {"multi-tenant-cloud", tr("Multi-tenant GPU cloud"),
         tr("A shared RoCE fabric, tiered storage and a pilot rack.")},
        {"reserved-bare-metal", tr("Reserved bare metal"), tr("Each tenant on InfiniBand leaves of its own.")},
        {"appliance-colocation", tr("Appliance colocation"), tr("A client's appliances, on your power and cooling.")},
        {"edge-and-core", tr("Edge with core"), tr("Training at the core, inference at remote sites.")},
    };
    QHBoxLayout* row = makeRow(nullptr, 0, 14);
    for (const auto& [name, title, text] : patterns) {
        const QString path = ":/examples/" + name + ".yaml";
        auto* tile = new Tile(title, text);
        connect(tile, &QPushButton::clicked, this, [this, path] { emit fileRequested(path); });
        row->addWidget(tile, 1);
    }
    column->addWidget(makeLabel(tr("Starting points for hosting"), TextRole::Section));
    column->addLayout(row);
}

void WelcomePage::showEvent(QShowEvent* event) {
    clearLayout(recent_);
    const QStringList files = preferences::recentFiles();
    if (!files.isEmpty()) {
        recent_->addWidget(makeLabel(tr("Recent"), TextRole::Section));
        recent_->addSpacing(6);
    }
    for (const QString& path : files) {
        QHBoxLayout* row = makeRow(nullptr, 0, 12);
        row->addWidget(
            makeButton(QFileInfo(path).fileName(), ButtonRole::Link, [this, path] { emit fileRequested(path); }));
        row->addWidget(makeParagraph(QDir::toNativeSeparators(QFileInfo(path).path()), TextRole::Caption), 1);
        recent_->addLayout(row);
    }
    QWidget::showEvent(event);
}

} // namespace rackwright
