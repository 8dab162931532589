#pragma once

#include "core/base/question.h"
#include "core/import/readings/log_subjects.h"
#include "core/import/readings/sample_sums.h"

// Private to this folder.
namespace rackwright {

/// What one file says of one feed, phase or sensor of a subject.
struct Stream {
    Measure measure = Measure::Power;
    std::string subject;
    /// Empty for the whole of the subject.
    std::string channel;
    /// The feed that the channel is on, if it names one.
    std::string feed;
    std::string file;
    /// Tells apart the sheets of a file.
    std::string sheet;
    bool energy = false;
    bool averaged = false;

    auto operator<=>(const Stream&) const = default;
};

using Streams = std::map<Stream, Samples>;

/// A series for each subject, and the sum of them. Channels are added at each moment, whatever file they are in. Files
/// that share a subject are one log, under all their names.
Readings gathered(Streams streams, const LogSubjects& subjects, Asker& asker);

} // namespace rackwright
