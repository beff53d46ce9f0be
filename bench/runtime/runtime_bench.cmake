# ozz-animation is compared where an installed copy is named. main.ts keeps this equal to $OZZ_ROOT.
set(SINEW_OZZ_ROOT "$ENV{OZZ_ROOT}" CACHE STRING "An installed ozz-animation, for the benchmarks")
find_package(Threads REQUIRED)
target_link_libraries(runtime_bench PRIVATE Threads::Threads)
if(SINEW_OZZ_ROOT AND NOT EXISTS ${SINEW_OZZ_ROOT}/include/ozz)
  message(WARNING "${SINEW_OZZ_ROOT} has no include/ozz, so ozz-animation will not be compared.")
elseif(SINEW_OZZ_ROOT)
  foreach(part animation_offline animation geometry base)
    unset(ozz_library)
    find_library(ozz_library NAMES ozz_${part} ozz_${part}_r PATHS ${SINEW_OZZ_ROOT} PATH_SUFFIXES lib lib64
      NO_DEFAULT_PATH NO_CACHE REQUIRED)
    target_link_libraries(runtime_bench PRIVATE ${ozz_library})
  endforeach()
  target_include_directories(runtime_bench SYSTEM PRIVATE ${SINEW_OZZ_ROOT}/include)
  target_compile_definitions(runtime_bench PRIVATE SINEW_HAS_OZZ)
  # Its matrix product is inline, and should be as fast here as in its best build.
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/ozz_player.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast;-Wno-ignored-attributes")
endif()
