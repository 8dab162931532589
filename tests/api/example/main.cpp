#include <rackwright/rackwright.h>

#include <iostream>

// Designs a brief, saves the plan, and says how many more of one device its racks take.
int main(int argc, char** argv) {
    using namespace rackwright::v1;
    if (argc != 4) {
        std::cerr << "usage: headroom BRIEF PLAN DEVICE\n";
        return 2;
    }
    try {
        Plan::design(argv[1]).save(argv[2]);
        const Plan plan = Plan::open(argv[2]);
        const Check check = plan.check();
        std::cout << plan.name() << ": " << check.accelerators << " accelerators, " << check.itKw << " kW\n";
        for (const Finding& finding : check.findings) {
            if (finding.severity == Severity::Error) {
                std::cout << finding.subject << ": " << finding.message << "\n";
            }
        }
        const Fit fit = plan.fit(argv[3]);
        std::cout << fit.count << " more fit, and then " << fit.limit << " is the limit\n";
    } catch (const Error& error) {
        std::cerr << error.what() << "\n";
        return 2;
    }
}
