#include "core/document/blocks/storage_blocks.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/document/blocks/budget_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace rackwright {
namespace {

constexpr double labelWidth = 72;

std::string finePercent(double share) {
    return share > 0 && share < 0.0005 ? "under 0.1%" : formatUpTo(share * 100, 1) + "%";
}

TableCell against(double needed, double provided, bool unknown, const std::string& neededText,
                  const std::string& providedText) {
    if (unknown) {
        return {neededText + " of ?"};
    }
    if (needed <= 0) {
        return {"–", provided > 0 ? "of " + providedText : ""};
    }
    if (provided <= 0) {
        return {neededText};
    }
    if (exceeds(needed, provided)) {
        return {.text = neededText + " of " + providedText, .tone = Tone::Bad};
    }
    return {neededText, "of " + providedText};
}

Table tiersTable(const StoragePlan& storage) {
    Table table{{{"Tier", 2.6},
                 {"Capacity needed", 1.8, Align::Right},
                 {"Read needed", 2, Align::Right},
                 {"Write needed", 2, Align::Right}}};
    for (const StorageTier& tier : storage.tiers) {
        if (tier.role != Role::Hot && tier.units.empty() && tier.neededCapacity == Bytes{}) {
            continue;
        }
        std::vector<std::string> units;
        for (const auto& [type, count] : tier.units) {
            units.push_back(formatNumber(count) + " × " + type->info.model);
        }
        const auto rate = [&](double Throughput::* which) {
            return against(tier.needed.*which, tier.provided.*which, tier.ratesUnknown,
                           formatThroughput(tier.needed.*which), formatThroughput(tier.provided.*which));
        };
        table.rows.push_back({{.text = std::string(labelOf(tier.role)),
                               .note = units.empty() ? "None in the plan" : listed(units),
                               .bold = true},
                              against(inBytes(tier.neededCapacity), inBytes(tier.capacity), tier.capacityUnknown,
                                      formatCapacity(tier.neededCapacity), formatCapacity(tier.capacity)),
                              rate(&Throughput::read),
                              rate(&Throughput::write)});
    }
    return table;
}

Paragraph workingOf(const StoragePlan& storage) {
    std::string text;
    for (const StorageTier& tier : storage.tiers) {
        std::vector<std::string> parts;
        for (const Step& step : tier.working) {
            parts.push_back(lowered(step.label) + " (" + step.value + ")");
        }
        text += parts.empty() ? "" : fmt::format("{} holds {}. ", labelOf(tier.role), listed(parts));
    }
    text += text.empty() ? "No datasets or checkpoints are stated, so capacity is not assessed. "
                         : "Each tier is planned at 80% full. ";
    return {text + fmt::format("Hot throughput is NVIDIA's “{}” level for {}, in proportion to its figures for 256 "
                               "H100. Makers' rates are peaks.",
                               lowered(labelOf(storage.level)), formatCount(storage.gpus, "GPU")),
            true};
}

std::vector<Block> lossBlocks(const StoragePlan& storage) {
    Table table{{{"Run", 2},
                 {"Checkpoint", 1.6, Align::Right},
                 {"MTBF", 1.3, Align::Right},
                 {"Saved every", 1.9, Align::Right},
                 {"GPU time lost", 2.4, Align::Right}}};
    for (const CheckpointPlan& run : storage.checkpoints) {
        table.rows.push_back(
            {{.text = run.name, .note = "Writes " + formatCapacity(run.cost.perDay) + " a day", .bold = true},
             {formatCapacity(run.size), "in " + formatDuration(run.write)},
             {cell::duration(run.betweenFailures)},
             {cell::duration(run.interval),
              run.interval == run.bestInterval
                  ? "the best; Young's is " + formatDuration(youngInterval(run.write, run.betweenFailures))
                  : "the best is " + formatDuration(run.bestInterval)},
             {finePercent(run.lostShare),
              finePercent(run.cost.writingShare) + " writing, " + finePercent(run.cost.repeatedShare) + " redone"}});
    }
    std::vector<Block> blocks;
    if (!table.rows.empty()) {
        blocks = {
            Heading{"Checkpoints"}, std::move(table),
            Paragraph{
                "Estimates. Training stops while a checkpoint is written. The best interval is Daly's, and the loss "
                "includes ten minutes to restart after each failure. Failures come at Llama 3's rate for each GPU, "
                "unless the plan states its own.",
                true}};
    }
    if (storage.lostToLoading) {
        blocks.emplace_back(Heading{"Loading the data"});
        blocks.emplace_back(
            factsTable({{"Training reads", formatThroughput(storage.dataRate)},
                        {"The hot tier gives", formatThroughput(storage.hot().provided.read)},
                        {"GPU time lost waiting, with reading ahead", finePercent(*storage.lostToLoading)}},
                       labelWidth));
    }
    return blocks;
}

std::vector<Block> seedingBlocks(const StoragePlan& storage) {
    const Seeding& seeding = *storage.seeding;
    return {Heading{"Seeding " + formatCapacity(storage.dataset) + ": " +
                    (seeding.byLink <= seeding.byDisks ? "the link is quicker" : "shipping disks is quicker")},
            factsTable(
                {{"Over " + formatUpTo(seeding.gbps, 3) + " Gb/s, at 80% of its rate", formatDuration(seeding.byLink)},
                 {"On " + formatCount(seeding.disks, "disk") + " of 20 TB, copied at both ends",
                  formatDuration(seeding.byDisks)}},
                labelWidth)};
}

Banner bannerOf(const ClusterReview& cluster) {
    const StorageTier& hot = cluster.storage.hot();
    if (hot.units.empty()) {
        return {Tone::Neutral, "The plan has no shared storage",
                "Its space, power and cost are not counted. This is what it would have to give."};
    }
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::NotAssessed}) {
        for (const Finding& finding : cluster.findings) {
            if (finding.resource == Resource::Storage && finding.severity == severity) {
                return {toneOf(severity),
                        finding.subject.name +
                            (severity == Severity::NotAssessed ? " is not assessed in full" : " falls short"),
                        formatSentence(finding.message)};
            }
        }
    }
    return {cluster.wanted.storage ? Tone::Good : Tone::Neutral,
            fmt::format("Hot storage holds {} and reads {}",
                        (hot.capacityUnknown ? "at least " : "") + formatCapacity(hot.capacity),
                        (hot.ratesUnknown ? "at least " : "") + formatThroughput(hot.provided.read)),
            cluster.wanted.storage ? "Every tier meets the need below."
                                   : "Shared storage is not switched on, so the need below raises no finding."};
}

} // namespace

std::vector<Block> storageBlocks(const ClusterReview& cluster) {
    const StoragePlan& storage = cluster.storage;
    if (storage.gpus == 0) {
        return {Paragraph{"Storage is sized once the plan has accelerator systems."}};
    }
    std::vector<Block> blocks{bannerOf(cluster), tiersTable(storage), workingOf(storage)};
    append(blocks, lossBlocks(storage));
    if (storage.seeding) {
        append(blocks, seedingBlocks(storage));
    }
    return blocks;
}

} // namespace rackwright
