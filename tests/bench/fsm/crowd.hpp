// A crowd of agents that each count their runs, on gamecore or on a peer.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

// An agent runs in the first update, again `delay` updates later, and from then on every `period`.
struct Rhythm {
    uint32_t delay = 1, period = 1;
};

struct Crowd {
    Crowd() = default;
    Crowd(const Crowd &) = delete;
    Crowd &operator=(const Crowd &) = delete;
    virtual ~Crowd() = default;
    virtual void update() = 0;
    virtual uint64_t runs_of(size_t agent) const = 0;
    uint64_t updates = 0; // kept by the caller
};

std::shared_ptr<Crowd> yielding_lua(size_t count);
std::shared_ptr<Crowd> yielding_cpp(size_t count);
std::shared_ptr<Crowd> sleeping_cpp(const std::vector<Rhythm> &rhythms);
