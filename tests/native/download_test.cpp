#include "native/download.h"

#include <gmock/gmock.h>

#include "support/places.h"
#include "support/program.h"
#include "support/results.h"
#include "support/web_server.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

class Download : public ::testing::Test {
 protected:
  Result<std::string> get(const std::string& url, uint64_t most_bytes = 1'000'000, const Progress& progress = {}) {
    return download({url, most_bytes, progress}, patience).map([](const Bytes& bytes) {
      return std::string(as_text(bytes));
    });
  }

  WebServer server;
  DownloadPatience patience{.first_pause = std::chrono::milliseconds(1)};
  const std::string body = std::string(100'000, 'x') + '\0' + "end";
};

TEST_F(Download, FollowsRedirectsAndTellsItsProgress) {
  server.serve("/file", {reply_with(body)});
  std::pair<uint64_t, uint64_t> last;
  const auto progress = [&](uint64_t done, uint64_t total, std::string_view) {
    last = {done, total};
    return true;
  };
  EXPECT_TRUE(must(get(server.serve("/moved", {redirect_to("/file")}), body.size(), progress)) == body);
  EXPECT_THAT(last, ::testing::Pair(body.size(), body.size()));
}

TEST_F(Download, EncodesRawSpacesButNothingTwice) {
  server.serve("/a%20b%20%C3%A9", {reply_with("found")});
  EXPECT_EQ(must(get(server.address("/a b%20é"))), "found");
}

TEST_F(Download, StartsAfreshAfterACutReplyOrABusyServer) {
  EXPECT_TRUE(must(get(server.serve("/file", {cut_reply(body), reply_with("busy", 503), reply_with(body)}))) == body);
}

TEST_F(Download, GivesUpOnAReplyThatIsAlwaysCut) {
  EXPECT_THAT(error_of(get(server.serve("/file", {cut_reply(body)}))).cause, HasSubstr("cut off after 50002 bytes"));
  EXPECT_THAT(server.requests(), SizeIs(patience.attempts));
}

TEST_F(Download, AsksOnlyOnceForAMissingFile) {
  const Error error = error_of(get(server.address("/gone")));
  EXPECT_EQ(error.code, ErrorCode::kNotFound);
  EXPECT_EQ(error.file, server.address("/gone"));
  EXPECT_THAT(error.cause, HasSubstr("404"));
  EXPECT_THAT(server.requests(), ElementsAre("/gone"));
}

TEST_F(Download, LeavesARedirectLoop) {
  server.serve("/b", {redirect_to("/a")});
  EXPECT_THAT(error_of(get(server.serve("/a", {redirect_to("/b")}))).cause, HasSubstr("redirects more than 10 times"));
  EXPECT_THAT(server.requests(), SizeIs(11));
}

TEST_F(Download, TakesARedirectToNowhereForNoFile) {
  EXPECT_THAT(error_of(get(server.serve("/a", {reply_with("moved", 302)}))).cause, HasSubstr("302"));
}

TEST_F(Download, StopsAtTheSizeCapWhetherOrNotTheLengthIsAnnounced) {
  for (const Reply& reply : {reply_with(body), Reply{"HTTP/1.0 200 OK\r\n\r\n" + body}}) {
    const std::string url = server.serve("/file", {reply});
    EXPECT_EQ(error_of(get(url, body.size() - 1)).code, ErrorCode::kLimitExceeded);
    EXPECT_TRUE(must(get(url, body.size())) == body);
  }
}

TEST_F(Download, TimesOutOnAServerThatFallsSilent) {
  patience.while_stalled = std::chrono::seconds(1);
  patience.attempts = 1;
  const Error error = error_of(get(server.serve("/file", {{.bytes = cut_reply("abcd").bytes, .stalls = true}})));
  EXPECT_EQ(error.code, ErrorCode::kInputOutput);
  EXPECT_THAT(error.cause, HasSubstr("timeout"));
}

TEST_F(Download, CanBeCancelled) {
  const auto refuse = [](uint64_t, uint64_t, std::string_view) { return false; };
  EXPECT_EQ(error_of(get(server.serve("/file", {reply_with(body)}), body.size(), refuse)).code, ErrorCode::kCancelled);
}

TEST_F(Download, NeverReadsALocalFile) {
  const TemporaryFolder folder;
  write_file(folder / "local", "text");
  const std::string url = "file://" + folder / "local";
  EXPECT_EQ(error_of(get(url)).code, ErrorCode::kUnsupported);
  EXPECT_EQ(error_of(get(server.serve("/a", {redirect_to(url)}))).code, ErrorCode::kUnsupported);
}

}  // namespace
}  // namespace sinew::test
