find_package(Eigen3 REQUIRED NO_MODULE)

add_library(rackwright_fitting STATIC fit.cpp plot.cpp samples.cpp speed_samples.cpp tables.cpp)
rackwright_defaults(rackwright_fitting)
rackwright_compile_by_folder(rackwright_fitting)
target_compile_options(rackwright_fitting PRIVATE ${rackwright_lightly_optimised})
target_link_libraries(rackwright_fitting PUBLIC rackwright_export PRIVATE Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json)

add_executable(rackwright-calibrate main.cpp)
rackwright_defaults(rackwright-calibrate)
target_compile_options(rackwright-calibrate PRIVATE ${rackwright_unoptimised})
target_link_libraries(rackwright-calibrate PRIVATE rackwright_fitting rackwright_render fmt::fmt nlohmann_json::nlohmann_json)

add_executable(calibration_tests calibration_test.cpp)
rackwright_defaults(calibration_tests)
target_compile_options(calibration_tests PRIVATE ${rackwright_unoptimised})
target_link_libraries(calibration_tests PRIVATE rackwright_fitting rackwright_support)
gtest_discover_tests(calibration_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
