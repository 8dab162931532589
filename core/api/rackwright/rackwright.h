#pragma once

#include <rackwright/export.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// All that Rackwright offers to other C++ programs; docs/library.md describes it. Text is UTF-8, a name carries its
// unit, and what is unknown is an empty optional. Later releases may add members at the end of a struct.
namespace rackwright::v1 {

/// Bad input. The message names the file, the place and the cause.
class RACKWRIGHT_EXPORT Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    ~Error() override;
};

enum class Verdict { Ready, Conditional, NotReady };
enum class Severity { Error, Warning, NotAssessed };

struct Finding {
    /// A stable id, such as "power.degraded".
    std::string rule;
    Severity severity = Severity::NotAssessed;
    std::string subject;
    std::string message;
    std::optional<double> required;
    std::optional<double> available;
    std::string unit;
    bool waived = false;
};

struct Check {
    Verdict verdict = Verdict::Conditional;
    int racks = 0;
    int devices = 0;
    int accelerators = 0;
    /// These sums leave out the `unknownLoads` devices whose draw is not known.
    double itKw = 0;
    double airKw = 0;
    double liquidKw = 0;
    int unknownLoads = 0;
    /// Worst first.
    std::vector<Finding> findings;
    /// The whole result, as `rackwright-cli check --json` prints it. So too for the other results.
    std::string json;
};

struct Candidate {
    /// Catalog ids.
    std::string system;
    std::string accelerator;
    bool feasible = false;
    /// Why it is not feasible.
    std::string reason;
    std::optional<int> servers;
    std::optional<int> gpus;
    std::optional<double> score;
};

struct Ranking {
    std::string workload;
    /// Best first.
    std::vector<Candidate> candidates;
};

struct Match {
    std::vector<Ranking> workloads;
    std::string json;
};

struct Fit {
    int count = 0;
    /// What stops the next one: "space", "power", "air-cooling" and so on.
    std::string limit;
    std::string reason;
    std::string json;
};

struct Cost {
    std::string currency;
    std::optional<double> capex;
    std::optional<double> energy;
    std::optional<double> total;
    std::optional<double> perGpuHour;
    /// The sums leave out something that has no price.
    bool incomplete = false;
    std::string json;
};

/// A plan with one of its options in view. It never changes, and a copy is cheap. Every refusal is an Error.
class RACKWRIGHT_EXPORT Plan {
public:
    static Plan open(const std::filesystem::path& rackplan);
    /// Sizes a brief's workloads, and racks the best-ranked hardware.
    static Plan design(const std::filesystem::path& brief);
    /// Keeps the plan that it replaces, and replaces no other kind of file. If it fails, the file is as it was.
    void save(const std::filesystem::path& rackplan) const;

    std::string name() const;
    /// What was assumed of a brief's inventory and price list, or left out of them; or what opening repaired.
    std::vector<std::string> warnings() const;
    std::vector<std::string> options() const;
    /// The same plan with that option in view, or with "baseline" the site as it stands.
    Plan withOption(std::string_view name) const;

    Check check() const;
    Match match() const;
    /// How many more of a catalog item the racks take.
    Fit fit(std::string_view typeId) const;
    Cost cost() const;

private:
    struct Contents;
    explicit Plan(Contents contents);

    std::shared_ptr<const Contents> contents_;
};

/// Answers one JSON query of `rackwright-cli estimate` in JSON. A bad query gets `{"error": ...}`.
RACKWRIGHT_EXPORT std::string estimate(std::string_view query);

/// The library's release, such as "1.0.0".
RACKWRIGHT_EXPORT std::string version();

} // namespace rackwright::v1
