#include "tests/support/home.h"

#include <QCoreApplication>
#include <gtest/gtest.h>

// Linked only into test programs that have no main of their own. Qt Sql needs the application object.
int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const rackwright::test::ScratchHome home;
    const QCoreApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
