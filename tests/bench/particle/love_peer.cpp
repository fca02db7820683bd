// Talks to LÖVE through a pair of pipes.
#include "love_peer.hpp"
#include "harness.hpp"

#include <csignal>
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>

namespace love {
namespace {

class Process {
public:
    Process() {
        int to_love[2] = {-1, -1}, from_love[2] = {-1, -1};
        bench::require(pipe(to_love) == 0 && pipe(from_love) == 0, "no pipe to LÖVE");
        child = fork();
        bench::require(child >= 0, "no process for LÖVE");
        if (child == 0) {
            dup2(to_love[0], STDIN_FILENO);
            dup2(from_love[1], STDOUT_FILENO);
            for (int end : {to_love[0], to_love[1], from_love[0], from_love[1]}) close(end);
            execlp("xvfb-run", "xvfb-run", "-a", "love", LOVE_GAME, nullptr);
            _exit(1);
        }
        std::signal(SIGPIPE, SIG_IGN);
        close(to_love[0]);
        close(from_love[1]);
        commands = fdopen(to_love[1], "w");
        replies = fdopen(from_love[0], "r");
    }

    // LÖVE quits at the end of its input.
    ~Process() {
        std::fclose(commands);
        waitpid(child, nullptr, 0);
        std::fclose(replies);
    }

    Reply ask(const std::string &command) {
        std::fprintf(commands, "%s\n", command.c_str());
        std::fflush(commands);
        std::string chatter;
        Reply reply{};
        for (char line[512]; std::fgets(line, sizeof line, replies) != nullptr; chatter += line)
            if (std::sscanf(line, "reply %lf %u", &reply.seconds, &reply.alive) == 2) return reply;
        bench::require(false, "LÖVE did not answer; it needs the packages love, xvfb and xauth.\n" + chatter);
        return reply;
    }

private:
    pid_t child;
    std::FILE *commands, *replies;
};

} // namespace

Reply ask(const std::string &command) {
    static Process process;
    return process.ask(command);
}

} // namespace love
