cmake_minimum_required(VERSION 3.23)
project(Headroom LANGUAGES CXX)

find_package(Rackwright 1.0 REQUIRED)

add_executable(headroom main.cpp)
target_link_libraries(headroom PRIVATE Rackwright::core)
