#pragma once

#include "core/base/calendar.h"
#include "core/document/document.h"

namespace rackwright {

enum class ProposalSection {
    Summary,
    Needs,
    Matrix,
    Options,
    Performance,
    Architecture,
    Site,
    Price,
    Quote,
    Sourcing,
    Timeline,
    OpenItems,
    Terms
};

template <>
inline constexpr auto namesOf<ProposalSection> = std::to_array<Named<ProposalSection>>({
    {ProposalSection::Summary, "summary", "Summary"},
    {ProposalSection::Needs, "needs", "Your needs"},
    {ProposalSection::Matrix, "matrix", "Systems compared"},
    {ProposalSection::Options, "options", "Options"},
    {ProposalSection::Performance, "performance", "Expected performance"},
    {ProposalSection::Architecture, "architecture", "Architecture"},
    {ProposalSection::Site, "site", "What the site must provide"},
    {ProposalSection::Price, "price", "Price"},
    {ProposalSection::Quote, "quote", "Monthly quote"},
    {ProposalSection::Sourcing, "sourcing", "Own or rent"},
    {ProposalSection::Timeline, "timeline", "Timeline"},
    {ProposalSection::OpenItems, "checklist", "Open items"},
    {ProposalSection::Terms, "terms", "Assumptions and terms"},
});

/// As the user chose. Otherwise a plan that states a hosting offer is quoted by the month, with its open items,
/// and any other is sold.
bool isPrinted(ProposalSection section, const Plan& plan);

/// The text that opens each section, unless the user has written their own. Lines are paragraphs.
using ProposalTexts = std::map<ProposalSection, std::string>;
ProposalTexts generatedTexts(const Plan& plan, const Catalog& catalog, Date today);

/// Of the active option. It holds no internal cost or margin.
Document clientProposal(const Plan& plan, const Catalog& catalog, Date today);

} // namespace rackwright
