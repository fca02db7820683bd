// Times C# beside C. Prints each case's name and the two median times in seconds.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Gamecore;

static class Bench {
    [StructLayout(LayoutKind.Sequential)]
    struct Instance {
        public Float3 Position;
        public float Size;
        public uint Color;
    }

    [DllImport("baseline")]
    static extern double baseline_now();

    [DllImport("baseline")]
    static extern void baseline_open(out EmitterDesc emitter, [Out] ushort[] costs, [Out] Hex[] starts,
                                     [Out] Hex[] goals);

    [DllImport("baseline")]
    static extern double baseline_particles();

    [DllImport("baseline")]
    static extern double baseline_routes();

    [DllImport("baseline")]
    static extern int baseline_agrees(Instance[] instances, int count, Hex[] paths, HexRoute[] routes);

    static double Median(double[] times) => times.OrderBy(time => time).ElementAt(times.Length / 2);

    static void Race(string name, int warmUp, int rounds, Action ours, Func<double> inC) {
        double[] ourTimes = new double[rounds], cTimes = new double[rounds];
        for (int round = -warmUp; round < rounds; round++) {
            cTimes[Math.Max(round, 0)] = inC();
            double began = baseline_now();
            ours();
            ourTimes[Math.Max(round, 0)] = baseline_now() - began;
        }
        Console.WriteLine(FormattableString.Invariant($"{name} {Median(ourTimes)} {Median(cTimes)}"));
    }

    static void Main() {
        EmitterDesc emitter;
        var costs = new ushort[64 * 64];
        Hex[] starts = new Hex[1000], goals = new Hex[1000], paths = new Hex[1000 * 128];
        baseline_open(out emitter, costs, starts, goals);

        var system = new Particles(new ParticlesDesc { Capacity = 110000, Gravity = new Float3(0, -10, 0) });
        system.AddEmitter(emitter);
        var instances = new Instance[110000];
        var layout = new ParticleLayout {
            Stride = 20, Size = 12, Color = 16,
            Attributes = Gcore.AttributePosition | Gcore.AttributeSize | Gcore.AttributeColor,
        };

        var land = new HexMap(new HexMapDesc { Width = 64, Height = 64 });
        land.SetCosts(costs);
        land.Prepare();
        var search = new HexSearch(land);
        var routes = new HexRoute[1000];

        int written = 0;
        Race("particles", 120, 501, () => {
            system.Step(1 / 60.0);
            written = system.Write(layout, instances);
        }, baseline_particles);
        Race("routes", 3, 41, () => search.FindPathsBetween(starts, goals, 128, paths, routes), baseline_routes);
        if (baseline_agrees(instances, written, paths, routes) != 1) throw new Exception("C# and C disagree.");
    }
}
