# A project of its own, which uses an installed Coterie.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

find_package(coterie 0.1 REQUIRED)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE coterie::coterie)
