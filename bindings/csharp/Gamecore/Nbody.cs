// Mutual gravity.
namespace Gamecore {
    public unsafe partial class Nbody {
        public Nbody(NbodyDesc desc = default(NbodyDesc)) {
            Adopt(Native.gcore_nbody_create(&desc));
        }
    }
}
