#include "core/document/drawings/rack_board.h"

#include "core/plan/edits/rows.h"

namespace rackwright {
namespace {

constexpr std::size_t longestRow = 30;
constexpr double gap = 6;
constexpr double faceGap = 2;
constexpr double rowGap = 24;
constexpr double captionHeight = 9;

/// Wide enough that the whole board has about the shape of a screen.
double lineWidthFor(const Site& site, double pitch) {
    double racks = 0;
    for (const Room& room : site.rooms) {
        racks += static_cast<double>(room.racks.size());
    }
    return std::sqrt(2.2 * racks * pitch * (RackGeometry(defaultRackUnits).height() + captionHeight));
}

std::string titleOf(const RackRow& row, const Room& room, const Site& site) {
    if (row.name.empty()) {
        return room.name;
    }
    return (site.rooms.size() > 1 ? room.name + " › " : "") + "Row " + row.name;
}

} // namespace

const RackBoard::Stand* RackBoard::standAt(Spot spot) const {
    const auto found = std::ranges::find_if(
        stands, [&](const Stand& stand) { return stand.box().inset(-faceGap / 2, 0).contains(spot.x, spot.y); });
    return found == stands.end() ? nullptr : &*found;
}

const RackBoard::Stand* RackBoard::standOf(RackId rack) const {
    const auto found = indexes.find(rack);
    return found == indexes.end() ? nullptr : &stands[found->second];
}

const Rack* RackBoard::beside(RackId rack, int steps) const {
    const auto index = static_cast<std::ptrdiff_t>(indexes.at(rack)) + steps * static_cast<std::ptrdiff_t>(faces);
    return index >= 0 && index < std::ssize(stands) ? &*stands[static_cast<std::size_t>(index)].rack : nullptr;
}

int RackBoard::stepsBetween(RackId from, RackId to) const {
    return static_cast<int>(indexes.at(to) / faces) - static_cast<int>(indexes.at(from) / faces);
}

Box RackBoard::captionOf(const Row& row) {
    return {row.box.x, row.box.y - captionHeight + 2, row.box.width, captionHeight - 3};
}

RackBoard boardOf(const Site& site, const std::vector<Face>& faces) {
    RackBoard board{.faces = faces.size()};
    const double pitch = static_cast<double>(faces.size()) * (RackGeometry::width + faceGap) - faceGap + gap;
    const double lineWidth = lineWidthFor(site, pitch);
    Spot next;
    double bottom = 0;
    for (const Room& room : site.rooms) {
        std::map<RackId, const Shared<Rack>*> owners;
        for (const Shared<Rack>& rack : room.racks) {
            owners.emplace(rack->id, &rack);
        }
        for (const RackRow& row : rowsOf(room, longestRow)) {
            const double width = pitch * static_cast<double>(row.racks.size()) - gap;
            if (next.x > 0 && next.x + width > lineWidth) {
                next = {0, bottom + captionHeight + gap};
            }
            const std::size_t first = board.stands.size();
            double tallest = 0;
            double x = next.x;
            for (const Rack* rack : row.racks) {
                board.indexes.emplace(rack->id, board.stands.size());
                const int units = heightOf(*rack, site.standards).base / 2;
                for (const Face face : faces) {
                    board.stands.push_back({*owners.at(rack->id), RackGeometry(units, face), {x, 0}});
                    x += RackGeometry::width + faceGap;
                }
                x += gap - faceGap;
                tallest = std::max(tallest, board.stands.back().geometry.height());
            }
            for (std::size_t index = first; index < board.stands.size(); ++index) {
                board.stands[index].corner.y = next.y + tallest - board.stands[index].geometry.height();
            }
            const Box box{next.x, next.y, width, tallest};
            board.rows.push_back({room.id, titleOf(row, room, site), box, row.racks.front()->id});
            board.bounds = board.bounds.united(box);
            bottom = std::max(bottom, box.bottom());
            next.x += width + rowGap;
        }
    }
    if (board.rows.size() > 1) {
        board.bounds = board.bounds.united(RackBoard::captionOf(board.rows.front()));
    }
    board.bounds = board.bounds.inset(-gap, -1);
    return board;
}

} // namespace rackwright
