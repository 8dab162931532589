#include "core/export/files/cable_grids.h"

#include "core/files/safe_write.h"

#include <cmath>
#include <functional>

namespace rackwright::exports {
namespace {

void forEachRow(const Cables& cables, const std::function<void(const CableRow&)>& visit) {
    for (std::size_t network = 0; network < cables.runs.size(); ++network) {
        for (std::size_t link = 0; link < cables.runs[network].size(); ++link) {
            visit(rowOf(cables, network, link));
        }
    }
}

std::string lineOf(const CableRow::End& end) {
    return end.rack + " " + end.place + " " + end.device + " " + end.port;
}

} // namespace

Grid scheduleGrid(const Cables& cables) {
    Grid grid{"Cables",
              {"Label", "Network", "Gb/s", "From rack", "From position", "From device", "From port", "From optic",
               "To rack", "To position", "To device", "To port", "To optic", "Cable", "Routed m", "Stock m"}};
    forEachRow(cables, [&](const CableRow& row) {
        std::vector<Value>& cells =
            grid.rows.emplace_back(std::vector{text(row.label), text(labelOf(row.network)), Value(row.gbps)});
        for (const CableRow::End* end : {&row.from, &row.to}) {
            cells.insert(cells.end(),
                         {text(end->rack), text(end->place), text(end->device), text(end->port), text(end->optic)});
        }
        cells.insert(cells.end(),
                     {text(row.cable), row.routed ? Value(std::round(inMetres(*row.routed) * 10) / 10) : Value(),
                      number(row.stock, inMetres)});
    });
    return grid;
}

Grid labelGrid(const Cables& cables) {
    Grid grid{"Labels", {"Label", "This end", "Far end", "Network", "Stock m"}};
    forEachRow(cables, [&](const CableRow& row) {
        for (const auto& [here, there] : {std::pair(&row.from, &row.to), {&row.to, &row.from}}) {
            if (row.stock) {
                grid.rows.push_back({text(row.label), text(lineOf(*here)), text(lineOf(*there)),
                                     text(labelOf(row.network)), number(row.stock, inMetres)});
            }
        }
    });
    return grid;
}

Result<void> writeCables(const Cables& cables, bool labels, const QString& path) {
    if (cables.wiring.empty()) {
        return fail("the plan has no network, and so no cables");
    }
    std::vector<Grid> grids;
    grids.push_back(labels ? labelGrid(cables) : scheduleGrid(cables));
    return path.endsWith(".xlsx", Qt::CaseInsensitive) ? writeXlsx(grids, path)
                                                       : writeWholeFile(path, toCsv(grids.front()));
}

} // namespace rackwright::exports
