#include "server/net/outbox.hpp"

#include <algorithm>

namespace marienbad::net {

void Outbox::append_frame(Opcode opcode, std::string_view payload) {
    constexpr unsigned final_fragment = 0x80;
    constexpr std::size_t longest_header = 10;
    constexpr std::size_t usual_size = 760;  // Enough for a typical answer, a state and an inbox.
    const std::size_t size = payload.size();
    bytes_.reserve(std::max(usual_size, bytes_.size() + longest_header + size));
    bytes_ += static_cast<char>(final_fragment | static_cast<unsigned>(opcode));
    if (size < 126) {
        bytes_ += static_cast<char>(size);
    } else {
        const bool is_short = size <= 0xFFFF;
        bytes_ += static_cast<char>(is_short ? 126 : 127);
        for (unsigned shift = is_short ? 16 : 64; shift > 0; shift -= 8) {
            bytes_ += static_cast<char>(size >> (shift - 8));
        }
    }
    bytes_ += payload;
}

void Outbox::remove(std::size_t count) {
    removed_ += count;
    if (removed_ > bytes_.size() / 2) {  // The rest is copied only now and then, since it may be large.
        std::string(bytes()).swap(bytes_);
        removed_ = 0;
    }
}

}  // namespace marienbad::net
