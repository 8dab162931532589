# Most of a source's compile and lint time goes on the headers that all its layer includes, so each layer shares them
# precompiled. Clang-tidy skips what is precompiled, so no layer precompiles headers of its own.

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_custom_target(precompiled)

# rackwright_precompile(NAME HEADERS ... LIBRARIES ... [OPTIONS ...] TARGETS ...) skips targets that do not exist.
function(rackwright_precompile name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS;TARGETS")
    if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    set(holder precompiled_${name})
    add_library(${holder} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
    rackwright_defaults(${holder})
    target_link_libraries(${holder} PRIVATE tl::expected ${arg_LIBRARIES})
    target_compile_options(${holder} PRIVATE ${arg_OPTIONS})
    target_precompile_headers(${holder} PRIVATE ${arg_HEADERS})
    add_dependencies(precompiled ${holder})
    foreach(target IN LISTS arg_TARGETS)
        if(TARGET ${target})
            target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
            target_compile_options(${target} PRIVATE ${arg_OPTIONS})
            target_precompile_headers(${target} REUSE_FROM ${holder})
        endif()
    endforeach()
endfunction()

set(standard
    <algorithm> <array> <charconv> <cmath> <functional> <map> <memory> <numeric> <optional> <set> <span> <string>
    <string_view> <unordered_map> <utility> <variant> <vector> <tl/expected.hpp>)
set(plan ${standard} ${PROJECT_SOURCE_DIR}/core/plan/plan.h)
set(evaluation ${plan} ${PROJECT_SOURCE_DIR}/core/assess/evaluation.h)
set(qt_core <QCoreApplication> <QDir> <QFile> <QFileInfo> <QString> <QVariant>)
set(qt_widgets
    ${qt_core} <QApplication> <QBoxLayout> <QComboBox> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QPainter>
    <QPushButton> <QScrollArea> <QTableView> <QThreadPool> <QTimer> <QUndoStack>)

rackwright_precompile(standard HEADERS ${standard} <fmt/format.h> LIBRARIES fmt::fmt
    TARGETS rackwright_catalog rackwright_sizing rackwright_workload rackwright_findings rackwright_plan)
rackwright_precompile(plumbing HEADERS ${standard} ${qt_core} <fmt/format.h> LIBRARIES fmt::fmt Qt6::Core
    TARGETS rackwright_base rackwright_files rackwright_sheets)
rackwright_precompile(rules HEADERS ${plan} <fmt/format.h> LIBRARIES fmt::fmt TARGETS rackwright_facility)
rackwright_precompile(planning HEADERS ${plan} <fmt/format.h> LIBRARIES fmt::fmt OPTIONS ${rackwright_lightly_optimised}
    TARGETS rackwright_airflow rackwright_network rackwright_placement rackwright_cost rackwright_records
        rackwright_assess rackwright_design rackwright_document)
rackwright_precompile(io HEADERS ${evaluation} ${qt_core} <fmt/format.h> LIBRARIES fmt::fmt Qt6::Core
    OPTIONS ${rackwright_lightly_optimised}
    TARGETS rackwright_store rackwright_import rackwright_export rackwright_render rackwright_workspace benchmarks)
# Under a sanitizer, optimising the widgets takes longer than it saves.
rackwright_precompile(window HEADERS ${evaluation} ${qt_widgets} LIBRARIES Qt6::Widgets
    OPTIONS ${rackwright_lightly_optimised} $<$<BOOL:${RACKWRIGHT_SANITIZER}>:${rackwright_unoptimised}>
    TARGETS rackwright_widgets rackwright_pages rackwright_shell)
if(RACKWRIGHT_TESTS)
    find_package(GTest REQUIRED)
    get_property(core_tests GLOBAL PROPERTY rackwright_test_targets)
    list(REMOVE_ITEM core_tests ui_tests)
    rackwright_precompile(tests HEADERS ${evaluation} ${qt_core} <random> <gmock/gmock.h>
        LIBRARIES Qt6::Core GTest::gmock OPTIONS ${rackwright_unoptimised} TARGETS rackwright_support ${core_tests})
    rackwright_precompile(window_tests HEADERS ${evaluation} ${qt_widgets} <random> <gmock/gmock.h>
        LIBRARIES Qt6::Widgets GTest::gmock OPTIONS ${rackwright_unoptimised} TARGETS ui_tests)
endif()
