# Builds the recipes in packs/ into the library, so that it needs no data files beside it.
file(GLOB recipe_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packs/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe_files})
set(recipe_literals "")
foreach(recipe_file IN LISTS recipe_files)
  file(READ ${recipe_file} recipe_text)
  string(APPEND recipe_literals "R\"recipe(${recipe_text})recipe\",\n")
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/recipes.cpp @ONLY CONTENT [[
#include "library/packs/recipes.h"

std::vector<std::string_view> sinew::built_in_recipe_texts() { return {@recipe_literals@}; }
]])
target_sources(sinew_library PRIVATE ${PROJECT_BINARY_DIR}/generated/recipes.cpp)
