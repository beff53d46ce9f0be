# A project of its own: cmake -S examples -B OUT -DCMAKE_PREFIX_PATH=WHERE_SINEW_IS_INSTALLED
cmake_minimum_required(VERSION 3.25)
project(SinewExamples LANGUAGES C CXX)

if(NOT TARGET Sinew::Runtime)
  find_package(Sinew REQUIRED)
endif()

add_executable(play_c play.c)
target_link_libraries(play_c PRIVATE Sinew::Runtime)

add_executable(crowd_cpp crowd.cpp)
target_link_libraries(crowd_cpp PRIVATE Sinew::Runtime)

if(TARGET Sinew::Sinew)
  add_executable(retarget_c retarget.c)
  target_link_libraries(retarget_c PRIVATE Sinew::Sinew)

  add_executable(retarget_cpp retarget.cpp)
  target_link_libraries(retarget_cpp PRIVATE Sinew::Sinew)
endif()
