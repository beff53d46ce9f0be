#include "native/download.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <memory>
#include <optional>
#include <thread>

#include "core/text.h"
#include "sinew/core/version.h"

namespace sinew {
namespace {

constexpr long kMostRedirects = 10;

// libcurl brings some thirty libraries with it, and loading them takes longer than most commands
// do. So it is loaded at the first download, not at every start.
struct CurlLibrary {
  decltype(&curl_global_init) global_init = nullptr;
  decltype(&curl_easy_init) init = nullptr;
  decltype(&curl_easy_setopt) set = nullptr;
  decltype(&curl_easy_perform) perform = nullptr;
  decltype(&curl_easy_getinfo) get = nullptr;
  decltype(&curl_easy_strerror) describe = nullptr;
  decltype(&curl_easy_cleanup) cleanup = nullptr;
};

std::optional<CurlLibrary> load_curl() {
  void* library = nullptr;
  for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}) {
    if (library == nullptr) library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  }
  if (library == nullptr) return std::nullopt;
  const auto find = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
  };
  CurlLibrary curl;
  const bool complete = find(curl.global_init, "curl_global_init") && find(curl.init, "curl_easy_init") &&
                        find(curl.set, "curl_easy_setopt") && find(curl.perform, "curl_easy_perform") &&
                        find(curl.get, "curl_easy_getinfo") && find(curl.describe, "curl_easy_strerror") &&
                        find(curl.cleanup, "curl_easy_cleanup");
  return complete && curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? std::optional(curl) : std::nullopt;
}

struct Transfer {
  const DownloadRequest& request;
  Bytes bytes;
  bool too_large = false;
  CURLcode outcome = CURLE_OK;
  long status = 0;
};

size_t receive_bytes(char* data, size_t size, size_t count, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  transfer.too_large = size * count > transfer.request.most_bytes - transfer.bytes.size();
  if (transfer.too_large) return 0;
  try {
    transfer.bytes.insert(transfer.bytes.end(), data, data + size * count);
  } catch (const std::bad_alloc&) {
    return 0;  // No exception may pass through libcurl.
  }
  return size * count;
}

int report_progress(void* context, curl_off_t total, curl_off_t done, curl_off_t, curl_off_t) {
  const DownloadRequest& request = static_cast<Transfer*>(context)->request;
  return !request.progress || request.progress(done, total, request.url) ? 0 : 1;
}

// Lists hold addresses with raw spaces beside others that are encoded already.
std::string with_unsafe_bytes_encoded(std::string_view url) {
  std::string encoded;
  for (const char c : url) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += byte <= ' ' || byte >= 0x7F ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  return encoded;
}

Transfer attempt_transfer(const CurlLibrary& curl, const DownloadRequest& request, const DownloadPatience& patience) {
  constexpr long kSlowestBytesPerSecond = 1000;
  Transfer transfer{.request = request};
  const std::unique_ptr<CURL, decltype(curl.cleanup)> handle(curl.init(), curl.cleanup);
  // An option that this libcurl lacks may be one that keeps us safe, so it ends the attempt.
  const auto set = [&](CURLoption option, auto value) {
    if (transfer.outcome == CURLE_OK) transfer.outcome = curl.set(handle.get(), option, value);
  };
  set(CURLOPT_URL, with_unsafe_bytes_encoded(request.url).c_str());
  set(CURLOPT_USERAGENT, fmt::format("sinew/{}", kVersion).c_str());
  set(CURLOPT_PROTOCOLS_STR, to_lower(request.url).starts_with("https:") ? "https" : "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, kMostRedirects);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ACCEPT_ENCODING, "");
  set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(patience.to_connect.count()));
  set(CURLOPT_LOW_SPEED_LIMIT, kSlowestBytesPerSecond);
  set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(patience.while_stalled.count()));
  set(CURLOPT_WRITEFUNCTION, &receive_bytes);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, &report_progress);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  if (transfer.outcome == CURLE_OK) transfer.outcome = curl.perform(handle.get());
  curl.get(handle.get(), CURLINFO_RESPONSE_CODE, &transfer.status);
  // A redirect that leads nowhere is no success.
  if (transfer.outcome == CURLE_OK && transfer.status != 200) transfer.outcome = CURLE_HTTP_RETURNED_ERROR;
  return transfer;
}

bool may_pass(const Transfer& failed) {
  switch (failed.outcome) {
    case CURLE_HTTP_RETURNED_ERROR:
      return failed.status >= 500 || failed.status == 408 || failed.status == 429;
    case CURLE_COULDNT_CONNECT:
    case CURLE_GOT_NOTHING:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_SSL_CONNECT_ERROR:
      return true;
    default:
      return false;
  }
}

Error transfer_error(const CurlLibrary& curl, const Transfer& failed) {
  const auto error = [&](ErrorCode code, std::string cause, std::string remedy) {
    return Error{.code = code, .file = failed.request.url, .cause = std::move(cause), .remedy = std::move(remedy)};
  };
  const std::string check_address = "Check the address";
  const std::string try_later = "Check your connection, or try again later";
  if (failed.too_large) {
    return error(ErrorCode::kLimitExceeded,
                 fmt::format("the server sends more than the {} bytes allowed for it", failed.request.most_bytes),
                 check_address);
  }
  switch (failed.outcome) {
    case CURLE_ABORTED_BY_CALLBACK:
      return error(ErrorCode::kCancelled, "cancelled", "");
    case CURLE_HTTP_RETURNED_ERROR:
      return error(failed.status == 404 ? ErrorCode::kNotFound : ErrorCode::kInputOutput,
                   fmt::format("the server answered with status {}", failed.status),
                   may_pass(failed) ? try_later : check_address);
    case CURLE_PARTIAL_FILE:
      return error(ErrorCode::kInputOutput, fmt::format("the reply was cut off after {} bytes", failed.bytes.size()),
                   try_later);
    case CURLE_TOO_MANY_REDIRECTS:
      return error(ErrorCode::kInputOutput, fmt::format("it redirects more than {} times", kMostRedirects),
                   check_address);
    case CURLE_UNSUPPORTED_PROTOCOL:
      return error(ErrorCode::kUnsupported, "only http and https are followed, and never from https to http",
                   check_address);
    default:
      return error(ErrorCode::kInputOutput, "the download failed: " + to_lower(curl.describe(failed.outcome)),
                   try_later);
  }
}

}  // namespace

Result<Bytes> download(const DownloadRequest& request, const DownloadPatience& patience) {
  static const std::optional<CurlLibrary> curl = load_curl();
  if (!curl) {
    return fail({.code = ErrorCode::kUnsupported,
                 .file = request.url,
                 .cause = "downloading needs libcurl, which cannot be loaded",
                 .remedy = "Install libcurl 7.85 or later (on Debian, libcurl4)"});
  }
  std::chrono::milliseconds pause = patience.first_pause;
  for (int attempt = 1;; ++attempt, pause *= 2) {
    Transfer transfer = attempt_transfer(*curl, request, patience);
    if (transfer.outcome == CURLE_OK) return std::move(transfer.bytes);
    if (attempt >= patience.attempts || !may_pass(transfer)) return fail(transfer_error(*curl, transfer));
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace sinew
