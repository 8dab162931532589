#pragma once

#include "core/plan/site.h"

#include <map>

// Private to this folder.
namespace rackwright {

/// A word that only tells one feed or phase of a rack from another: "PDU2", "B", "L1".
bool isFeedWord(const std::string& word);

/// Finds the rack or the device that a log names, whatever its case and punctuation. It points into the site.
class LogSubjects {
public:
    explicit LogSubjects(const Site& site);

    /// The plan's own name for it, and the feed: "A01-PDU-B" is part of rack A01. An unknown name stands for itself.
    const std::pair<std::string, std::string>& resolve(const std::string& name);
    bool isRack(const std::string& name) const;
    bool isDevice(const std::string& name) const;

private:
    std::optional<std::pair<std::string, std::string>> rackWithin(const std::string& name) const;

    std::map<std::string, const Device*> devices_;
    std::map<std::string, std::string> racks_;
    std::map<std::string, std::pair<std::string, std::string>> resolved_;
};

} // namespace rackwright
