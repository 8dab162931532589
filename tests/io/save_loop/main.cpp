#include "core/store/plan/plan_file.h"

#include <QCoreApplication>

#include <array>
#include <iostream>

// usage: save_loop ONE OTHER TARGET. Saves the two plans over the target in turn until it is killed.
int main(int argc, char** argv) {
    using namespace rackwright;
    const QCoreApplication application(argc, argv);
    const QStringList paths = QCoreApplication::arguments();
    const std::array plans{loadPlan(paths.value(1)).value(), loadPlan(paths.value(2)).value()};
    std::cout << "saving" << std::endl;
    for (std::size_t turn = 0; savePlan(plans.at(turn % 2), paths.value(3)); ++turn) {
    }
    return 1;
}
