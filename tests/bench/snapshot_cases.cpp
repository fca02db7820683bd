// Saving and loading beside a memcpy of as many bytes.
#include "harness.hpp"
#include "heap.h"

#include <cstring>
#include <memory>

namespace bench {
namespace {

struct Subject {
    test_heap heap{};
    Saveable object;
    std::vector<char> snapshot, from, to;
};

Contest contest_for(bool loading, const std::function<Saveable(gcore_allocator)> &make) {
    auto subject = std::make_shared<Subject>();
    subject->object = make(heap_allocator(&subject->heap));
    size_t size = subject->object.save(nullptr, 0);
    subject->snapshot.resize(size);
    require(size > 0 && subject->object.save(subject->snapshot.data(), size) == size, "the object saves");
    subject->from = subject->to = subject->snapshot;
    size_t allocations = subject->heap.allocations;

    auto save = [subject, size] { subject->object.save(subject->snapshot.data(), size); };
    auto load = [subject, size] { require_ok(subject->object.load(subject->snapshot.data(), size)); };
    auto copy = [subject, size] {
        std::memcpy(subject->to.data(), subject->from.data(), size);
        benchmark::ClobberMemory();
    };
    auto verify = [subject, save, allocations] {
        save();
        require(subject->snapshot == subject->from, "the snapshot's bytes stay the same");
        require(subject->heap.allocations == allocations, "saving and loading allocate nothing");
    };
    return {.ours = loading ? timed(load) : timed(save),
            .peer = timed(copy),
            .note = std::to_string((size + 500000) / 1000000) + " MB, no allocation",
            .verify = verify};
}

} // namespace

void add_snapshot_cases(const std::string &module, const std::function<Saveable(gcore_allocator)> &make) {
    for (bool loading : {false, true})
        add(Case{.name = "snapshot/" + module + (loading ? "/load" : "/save"),
                 .peer = "memcpy",
                 .target = 0.25,
                 .prepare = [loading, make] { return contest_for(loading, make); }});
}

} // namespace bench
