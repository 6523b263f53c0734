#include "extract/mail/mail.hpp"

#include <ranges>

#include "analysis/decode.hpp"
#include "extract/embedded.hpp"
#include "extract/mail/encodings.hpp"
#include "extract/mail/mime_part.hpp"
#include "extract/markup/html.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

constexpr std::string_view k_mailbox_mark = "From ";

/// An editor may have saved the whole file as UTF-16. Otherwise each part has its own charset, and stays as it is.
std::string with_plain_headers(std::string_view bytes) {
  if (bytes.starts_with(k_byte_order_mark)) bytes.remove_prefix(k_byte_order_mark.size());
  if (contains(bytes.substr(0, 4), '\0')) return analysis::decode_text(std::string(bytes));
  return contains(bytes, '\n') ? std::string(bytes) : replace_all(bytes, "\r", "\n");
}

/// Apple Mail puts the message's length before it, and its own data after it.
std::string_view without_apple_wrapper(std::string_view text) {
  std::string_view rest = text;
  const auto length = parse_number<size_t>(trim(take_line(rest)));
  return length ? rest.substr(0, *length) : trim_left(text);
}

/// A message begins at a `From ` line with a time in it and a header under it. Some writers leave the time out.
bool begins_message(std::string_view line, std::string_view next) {
  if (!line.starts_with(k_mailbox_mark) || !is_header_line(next)) return false;
  const size_t colon = line.rfind(':');
  const bool has_time = colon != std::string_view::npos && is_digit(line[colon - 1]) && colon + 1 < line.size() &&
                        is_digit(line[colon + 1]);
  const std::string header = ascii_lower(next.substr(0, next.find(':')));
  return has_time || header.starts_with("x-") ||
         has_word("from return-path received delivered-to message-id mime-version subject", header);
}

/// Most writers escape a body's `From ` line with `>`.
void for_each_message(std::string_view mailbox, const std::function<void(std::string_view)>& consume) {
  if (!mailbox.starts_with(k_mailbox_mark)) return consume(mailbox);
  // The first line begins a message whatever it looks like, unless it is all there is.
  if (mailbox.find('\n') < mailbox.size() - 1) take_line(mailbox);
  std::string message;
  while (!mailbox.empty()) {
    const std::string_view line = take_line(mailbox);
    if (begins_message(line, mailbox.substr(0, mailbox.find('\n')))) {
      if (!message.empty()) consume(std::exchange(message, {}));
      continue;
    }
    const size_t quotes = std::min(line.find_first_not_of('>'), line.size());
    message.append(line.substr(quotes > 0 && line.substr(quotes).starts_with(k_mailbox_mark) ? 1 : 0)) += '\n';
  }
  consume(message);
}

class MailReader {
 public:
  explicit MailReader(DocumentWriter& writer) : writer_(writer) {}

  void message(const MimePart& part, uint32_t level) {
    const std::string subject = decode_header(part.header("subject"));
    std::vector<std::string> lines;
    for (const char* name : {"From", "To", "Cc", "Bcc", "Date"}) {
      if (const std::string_view value = part.header(ascii_lower(name)); !value.empty())
        lines.push_back(str_cat(name, ": ", collapse_spaces(decode_header(value))));
    }
    const bool has_heading = !lines.empty() || !subject.empty();
    if (has_heading)
      writer_.begin_section(SectionKind::heading, level, trim(subject).empty() ? "(no subject)" : subject);
    writer_.verbatim(join(lines, "\n"));
    write(part, has_heading ? level : level - 1);
  }

 private:
  void write(const MimePart& part, uint32_t level) {
    constexpr size_t k_deepest = 30;
    if (depth_ == k_deepest) return writer_.leave_out("parts that lie inside too many others");
    ++depth_;
    write_by_type(part, part.keyword("content-type"), level);
    --depth_;
  }

  void write_by_type(const MimePart& part, const std::string& type, uint32_t level) {
    std::string name = part.parameter("content-disposition", "filename");
    if (name.empty()) name = part.parameter("content-type", "name");
    if (type == "multipart/encrypted" || type.ends_with("pkcs7-mime")) return writer_.leave_out("an encrypted message");
    if (type.ends_with("-signature")) return;
    if (type.starts_with("multipart/")) return multipart(part, type, level);
    if (type == "message/rfc822" || type == "message/global") {
      const std::string inner = part.content();
      return message(MimePart(inner), std::min(level + 1, 6U));
    }
    if (!name.empty() && (type != "text/html" || contains(name, '.'))) return attachment(part, name, level);
    if (type == "text/html") return web_page(part, level);
    if (type.empty() || type.starts_with("text") || type.starts_with("message/")) return plain_text(part);
    attachment(part, type, level);
  }

  void multipart(const MimePart& whole, const std::string& type, uint32_t level) {
    const std::vector<MimePart> parts = whole.parts();
    if (parts.empty()) return plain_text(whole);
    if (type == "multipart/alternative") return write(best_alternative(parts), level);
    for (const MimePart& part : parts) {
      const std::string inner_type = part.keyword("content-type");
      // The pictures, fonts, styles and scripts of a page are left out, as in any HTML.
      if (type == "multipart/related" && is_page_resource(part)) continue;
      if (type == "multipart/digest" && inner_type.empty()) {
        write_by_type(part, "message/rfc822", level);
      } else {
        write(part, level);
      }
    }
  }

  static bool is_page_resource(const MimePart& part) {
    const std::string type = part.keyword("content-type");
    const bool is_fitting =
        type.starts_with("image/") || contains(type, "font") || contains(type, "script") || type == "text/css";
    return is_fitting && part.keyword("content-disposition") != "attachment";
  }

  /// A mail program shows the last alternative that it can.
  const MimePart& best_alternative(const std::vector<MimePart>& parts) const {
    for (const MimePart& part : std::views::reverse(parts)) {
      const std::string type = part.keyword("content-type");
      if ((type.starts_with("multipart/") && !std::ranges::all_of(part.parts(), is_page_resource)) ||
          (type == "text/html" && html_of(part)) ||
          ((type.empty() || type == "text/plain") && !trim(part.content()).empty()))
        return part;
    }
    return parts.front();
  }

  static std::string decoded_text(const MimePart& part) {
    return decode_charset(part.content(), part.parameter("content-type", "charset"));
  }

  std::optional<Document> html_of(const MimePart& part) const {
    try {
      // Without a charset of the part's own, the page's `<meta>` decides.
      const bool has_charset = !part.parameter("content-type", "charset").empty();
      return extract_html(has_charset ? decoded_text(part) : part.content(), writer_.limits());
    } catch (const Unreadable& rejection) {
      if (rejection.status() == FileStatus::failed) writer_.leave_out(str_cat("an HTML part (", rejection.what(), ')'));
      return std::nullopt;
    }
  }

  void web_page(const MimePart& part, uint32_t level) {
    if (auto page = html_of(part)) write_inner_document(*std::move(page), level, writer_);
  }

  void plain_text(const MimePart& part) {
    const auto says = [&](std::string_view name, std::string_view value) {
      return ascii_lower(part.parameter("content-type", name)) == value;
    };
    const std::string text = decoded_text(part);
    writer_.verbatim(says("format", "flowed") ? unwrap_flowed(text, says("delsp", "yes")) : text);
  }

  void attachment(const MimePart& part, const std::string& name, uint32_t level) {
    writer_.begin_section(SectionKind::heading, level + 1, name, "Attachment: ");
    const bool is_text =
        part.keyword("content-type").starts_with("text/") && !part.parameter("content-type", "charset").empty();
    write_embedded_file(is_text ? decoded_text(part) : part.content(), name, level + 1, writer_);
  }

  DocumentWriter& writer_;
  size_t depth_ = 0;
};

}  // namespace

bool is_mime(std::string_view bytes, std::string_view extension) {
  const std::string head = with_plain_headers(bytes.substr(0, analysis::k_sniffed_bytes));
  const std::string_view text = without_apple_wrapper(head);
  if (!has_word("eml emlx mbox mbx mht mhtml", extension)) return !MimePart(text).header("mime-version").empty();
  return text.starts_with(k_mailbox_mark) || (is_header_line(text.substr(0, text.find('\n'))) && is_letter(text[0]));
}

Document extract_mail(std::string_view bytes, const workspace::Limits& limits) {
  DocumentWriter writer(limits);
  const std::string text = with_plain_headers(bytes);
  const std::string_view mailbox = without_apple_wrapper(text);
  for_each_message(mailbox, [&](std::string_view source) {
    const MimePart message(source);
    MailReader(writer).message(message, 1);
    if (mailbox.starts_with(k_mailbox_mark)) return;
    writer.set_property("title", decode_header(message.header("subject")));
    writer.set_property("authors", decode_header(message.header("from")));
  });
  return writer.finish();
}

}  // namespace silica::extract
