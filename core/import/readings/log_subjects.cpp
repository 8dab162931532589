#include "core/import/readings/log_subjects.h"

#include "core/sheets/vocabulary.h"

#include <algorithm>
#include <numeric>

namespace rackwright {

bool isFeedWord(const std::string& word) {
    const std::string stem = word.substr(0, word.find_first_of("0123456789"));
    return word.size() == 1 || isWord("feed", stem) || isWord("rack", word) || isWord("total", word);
}

LogSubjects::LogSubjects(const Site& site) {
    for (const Located& located : allDevices(site)) {
        // What a PDU reads is its rack's load, not its own.
        if (located.device->type->info.kind != ItemKind::Pdu) {
            devices_.emplace(squashed(located.device->name), located.device);
        } else if (located.rack != nullptr) {
            resolved_.try_emplace(located.device->name, located.rack->name, located.device->name);
        }
    }
    for (const Shared<Rack>& rack : allRacks(site)) {
        racks_.emplace(squashed(rack->name), rack->name);
    }
}

bool LogSubjects::isRack(const std::string& name) const {
    return racks_.contains(squashed(name));
}

bool LogSubjects::isDevice(const std::string& name) const {
    return !isRack(name) && devices_.contains(squashed(name));
}

std::optional<std::pair<std::string, std::string>> LogSubjects::rackWithin(const std::string& name) const {
    constexpr std::ptrdiff_t longestName = 6;
    const std::vector<std::string> words = wordsOf(name);
    for (std::ptrdiff_t length = std::min(std::ssize(words), longestName); length > 0; --length) {
        for (auto first = words.begin(); words.end() - first >= length; ++first) {
            const auto rack = racks_.find(std::accumulate(first, first + length, std::string()));
            if (rack != racks_.end() && std::all_of(words.begin(), first, isFeedWord) &&
                std::all_of(first + length, words.end(), isFeedWord)) {
                const bool whole = length == std::ssize(words) || mentionsWord("total", name) ||
                                   (length + 1 == std::ssize(words) && isWord("rack", words.front()));
                return std::pair(rack->second, whole ? "" : name);
            }
        }
    }
    return std::nullopt;
}

const std::pair<std::string, std::string>& LogSubjects::resolve(const std::string& name) {
    const auto [entry, isNew] = resolved_.try_emplace(name, name, "");
    if (isNew) {
        entry->second = isDevice(name) ? std::pair(devices_.at(squashed(name))->name, std::string())
                                       : rackWithin(name).value_or(entry->second);
    }
    return entry->second;
}

} // namespace rackwright
