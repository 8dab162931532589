add_executable(rackwright WIN32 window_main.cpp)
rackwright_defaults(rackwright)
target_link_libraries(rackwright PRIVATE rackwright_shell)

file(GLOB verb_sources CONFIGURE_DEPENDS verbs/*)
add_executable(rackwright-cli cli_main.cpp command_line.cpp ${verb_sources})
rackwright_defaults(rackwright-cli)
target_link_libraries(rackwright-cli PRIVATE rackwright_render CLI11::CLI11)
