# ozz-animation is compared where an installed copy is named, as in the runtime's benchmark.
if(SINEW_OZZ_ROOT AND EXISTS ${SINEW_OZZ_ROOT}/include/ozz)
  foreach(part animation base)
    unset(ozz_library)
    find_library(ozz_library NAMES ozz_${part} ozz_${part}_r PATHS ${SINEW_OZZ_ROOT} PATH_SUFFIXES lib lib64
      NO_DEFAULT_PATH NO_CACHE REQUIRED)
    target_link_libraries(solvers_bench PRIVATE ${ozz_library})
  endforeach()
  target_include_directories(solvers_bench SYSTEM PRIVATE ${SINEW_OZZ_ROOT}/include)
  target_compile_definitions(solvers_bench PRIVATE SINEW_HAS_OZZ)
  target_compile_options(solvers_bench PRIVATE -Wno-ignored-attributes)
endif()
