#include "core/export/files/cable_tables.h"

#include "core/files/safe_write.h"

#include <cmath>

namespace rackwright::exports {
namespace {

auto rowsOf(const Cables& cables, std::function<void(const CableRow&, const RowReader&)> write) {
    return [&cables, write = std::move(write)](const RowReader& read) {
        for (std::size_t network = 0; network < cables.runs.size(); ++network) {
            for (std::size_t link = 0; link < cables.runs[network].size(); ++link) {
                write(rowOf(cables, network, link), read);
            }
        }
    };
}

std::string lineOf(const CableRow::End& end) {
    return end.rack + " " + end.place + " " + end.device + " " + end.port;
}

} // namespace

Table cableSchedule(const Cables& cables) {
    // Cables are sold by the metre everywhere.
    const ShownUnit length = cables.shownIn().unit("m");
    Table table = tableNamed("Cables", {"Label", "Network", "Gb/s", "From rack", "From position", "From device",
                                        "From port", "From optic", "To rack", "To position", "To device", "To port",
                                        "To optic", "Cable", "Routed " + std::string(length.name), "Stock m"});
    table.moreRows = rowsOf(cables, [length](const CableRow& row, const RowReader& read) {
        std::vector<CellValue> cells{row.label, text(labelOf(row.network)), row.gbps};
        for (const CableRow::End* end : {&row.from, &row.to}) {
            cells.insert(cells.end(),
                         {text(end->rack), text(end->place), text(end->device), text(end->port), text(end->optic)});
        }
        cells.insert(cells.end(),
                     {text(row.cable),
                      row.routed ? CellValue(std::round(length.of(inMetres(*row.routed)) * 10) / 10) : CellValue(),
                      number(row.stock, inMetres)});
        read(rowOf(std::move(cells)));
    });
    return table;
}

Table cableLabels(const Cables& cables) {
    Table table = tableNamed("Labels", {"Label", "This end", "Far end", "Network", "Stock m"});
    table.moreRows = rowsOf(cables, [](const CableRow& row, const RowReader& read) {
        for (const auto& [here, there] : {std::pair(&row.from, &row.to), {&row.to, &row.from}}) {
            if (row.stock) {
                read(rowOf({row.label, lineOf(*here), lineOf(*there), text(labelOf(row.network)),
                            number(row.stock, inMetres)}));
            }
        }
    });
    return table;
}

Result<void> writeCables(const Cables& cables, bool labels, const QString& path) {
    if (cables.wiring.empty()) {
        return fail("the plan has no network, and so no cables");
    }
    std::vector<Table> tables;
    tables.push_back(labels ? cableLabels(cables) : cableSchedule(cables));
    return path.endsWith(".xlsx", Qt::CaseInsensitive) ? writeXlsx(tables, path)
                                                       : writeWholeFile(path, toCsv(tables.front()));
}

} // namespace rackwright::exports
