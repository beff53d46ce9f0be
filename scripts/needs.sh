# Installing and configuring, for ./run and the scripts beside this one. Expects $root.

tools_folder=${XDG_CACHE_HOME:-$HOME/.cache}/sinew

# need_packages NAME...: Debian packages. Elsewhere it says what is needed, and carries on.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -f $root/build/build.ninja ]] || echo "This is no Debian system. Install the equivalents of: $*" >&2
    return
  fi
  local installed missing=() as_root=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do grep -qxF "$package installed" <<<"$installed" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_tools() {
  # Debian 12's default Boost is too old, and has the newer one under its own name.
  local boost=libboost-dev
  if grep -qs bookworm /etc/os-release; then boost=libboost1.81-dev; fi
  need_packages g++ cmake ninja-build ccache mold pkg-config "$boost" libcli11-dev libcurl4-openssl-dev libdraco-dev \
    libeigen3-dev libexpected-dev libfast-float-dev libfmt-dev libgmock-dev libgtest-dev libhwy-dev \
    libmeshoptimizer-dev librapidcheck-dev libstb-dev libtbb-dev libdeflate-dev libyaml-cpp-dev nlohmann-json3-dev
}

# Vite needs Node 20.19 or 22.12, and Debian 12 has 18.
need_node() {
  command -v npm >/dev/null && node --version | grep -qE '^v(20\.(19|[2-9].)|22\.(1[2-9]|[2-9].)|2[3-9]|[3-9][0-9])\.' && return
  need_conda "$tools_folder/node" nodejs=22
  export PATH=$tools_folder/node/bin:$PATH
}

need_node_packages() {
  need_node
  cmp -s "$root/package.json" "$root/node_modules/.installed" && return
  echo "Installing the npm packages of package.json" >&2
  (cd "$root" && npm install --no-audit --no-fund >&2 && cp package.json node_modules/.installed)
}

need_clang() {
  need_packages clang-19 libclang-rt-19-dev llvm-19
}

need_blender() {
  command -v blender >/dev/null || need_packages blender python3-numpy
}

need_chromium() {
  [[ -n ${SINEW_CHROMIUM:-} ]] && return
  SINEW_CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome) ||
    { need_packages chromium && SINEW_CHROMIUM=$(command -v chromium); }
  export SINEW_CHROMIUM
}

# need_conda FOLDER PACKAGE...: an environment of conda-forge packages.
need_conda() {
  local folder=$1 installer
  [[ -f $folder/.installed ]] && return
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "This needs ${*:2} from conda-forge. Install micromamba, mamba or conda, and run it again." >&2
    exit 1
  fi
  echo "Installing ${*:2} from conda-forge into $folder" >&2
  rm -rf "$folder"
  "$installer" create -y -q -p "$folder" --override-channels -c conda-forge "${@:2}" >&2
  touch "$folder/.installed"
}

# Sets SINEW_OPENUSD to a folder whose bin/ has usdchecker, and a python with the pxr module.
need_openusd() {
  [[ -n ${SINEW_OPENUSD:-} ]] && return
  need_conda "$tools_folder/openusd" openusd=25.11
  export SINEW_OPENUSD=$tools_folder/openusd
}

# Sets EMSCRIPTEN_TOOLS to the folder of an emcc of version 4 or later. Debian's is too old. The
# environment of conda-forge's has a node and a python of its own, so it is not put on PATH here.
need_emscripten() {
  if emcc --version 2>/dev/null | grep -qE '\) ([4-9]|[1-9][0-9])\.'; then
    EMSCRIPTEN_TOOLS=$(dirname "$(command -v emcc)")
    return
  fi
  need_conda "$tools_folder/emscripten" emscripten=4.0.9
  need_conda "$tools_folder/binaryen" binaryen=121
  EMSCRIPTEN_TOOLS=$tools_folder/emscripten/bin
  export EM_BINARYEN_ROOT=$tools_folder/binaryen
}

# need_foreign_packages ARCHITECTURE NAME...: unpacks Debian's packages for another processor into
# $tools_folder/ARCHITECTURE. Unlike `dpkg --add-architecture`, this leaves the system as it is.
need_foreign_packages() {
  local folder=$tools_folder/$1
  [[ $(cat "$folder/.installed" 2>/dev/null) == "$*" ]] && return
  echo "Unpacking Debian's $1 packages ${*:2} into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$folder/apt/lists/partial"
  local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1"
    -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o Dir::State::status=/dev/null)
  (cd "$folder/apt" && "${apt[@]}" update && "${apt[@]}" download "${@:2}") >&2
  for package in "$folder"/apt/*.deb; do dpkg-deb -x "$package" "$folder"; done
  rm -rf "$folder/apt"
  echo "$*" >"$folder/.installed"
}

# configure FOLDER CMAKE_OPTION...
configure() {
  [[ -f $1/build.ninja ]] && return
  local options=()
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  if command -v mold >/dev/null; then options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold); fi
  if [[ -n ${CI:-} ]]; then options+=(-DSINEW_WARNINGS_AS_ERRORS=ON); fi
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING "${options[@]}" "${@:2}" >&2
}

# build_in FOLDER TARGET...: it writes to standard error, so that standard output holds results alone, and
# says nothing where there is nothing to compile.
build_in() {
  cmake --build "$1" -j "$(nproc)" --target "${@:2}" 2>&1 |
    sed -uE '/Re-checking globbed directories|no work to do/d' >&2
}

build_native() {
  need_build_tools
  configure "$root/build"
  build_in "$root/build" "$@"
}

# build_wasm TARGET...: one optimised build serves the editor, the package and the tests.
build_wasm() {
  need_build_tools
  need_emscripten
  (
    PATH=$EMSCRIPTEN_TOOLS:$PATH
    configure "$root/build/wasm" --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
      -DCMAKE_EXE_LINKER_FLAGS= -DSINEW_WARNINGS_AS_ERRORS=OFF
    build_in "$root/build/wasm" "$@"
  )
}

# build_with_clang FOLDER CMAKE_OPTION TARGET...
build_with_clang() {
  need_build_tools
  need_clang
  configure "$1" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DSINEW_WARNINGS_AS_ERRORS=OFF -DSINEW_BENCHMARKS=OFF "$2"
  build_in "$1" "${@:3}"
}

# build_checked TARGET...: one slow build serves the sanitizers, the fuzzer and the count of branches.
checked=$root/build/checked
build_checked() {
  build_with_clang "$checked" -DSINEW_CHECKED=ON "$@"
}

threaded=$root/build/threads
build_threaded() {
  build_with_clang "$threaded" "-DCMAKE_CXX_FLAGS=-fsanitize=thread -g1 -DHWY_COMPILE_ONLY_STATIC" pipeline_batch_test
}
