#include "core/base/terminal.h"

#include <algorithm>
#include <csignal>
#include <thread>

#include <sys/ioctl.h>
#include <unistd.h>

namespace ulpbench {

std::optional<std::size_t> terminal_columns(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) {
        return std::nullopt;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

std::string printable(std::string text) {
    const auto is_control = [](unsigned char byte) {
        return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f;
    };
    std::ranges::replace_if(text, is_control, ' ');
    return text;
}

std::stop_token stop_on_interrupt(int exit_code) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) { // nohup keeps its meaning.
            sigaddset(&signals, signal);
        }
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
    std::thread([signals, source, exit_code] {
        int signal = 0;
        sigwait(&signals, &signal);
        source.request_stop();
        std::this_thread::sleep_for(std::chrono::seconds(3));
        _exit(exit_code);
    }).detach();
    return source.get_token();
}

} // namespace ulpbench
