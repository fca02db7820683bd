cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(gamecore 1.0 REQUIRED)

add_executable(game all_modules.c)
target_link_libraries(game PRIVATE gamecore::gamecore)

add_executable(game_shared all_modules.c)
target_link_libraries(game_shared PRIVATE gamecore::shared)
