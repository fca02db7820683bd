// The base of the objects that own something in C.
using System;

namespace Gamecore {
    /// <summary>Is freed by Dispose(), or else when it is collected.</summary>
    public abstract class NativeObject : IDisposable {
        private IntPtr address;

        /// <summary>The C pointer, for the functions of Native. Keep the object alive while it is in use.</summary>
        public IntPtr Address {
            get {
                if (IsDisposed) throw new ObjectDisposedException(GetType().Name);
                return address;
            }
        }

        public bool IsDisposed => address == IntPtr.Zero;

        /// <summary>Frees the object now. A second call does nothing.</summary>
        public virtual void Dispose() {
            IntPtr owned = Disown();
            if (owned == IntPtr.Zero) return;
            Destroy(owned);
            Check(0);
        }

        ~NativeObject() {
            if (!IsDisposed) Destroy(address);
        }

        protected abstract void Destroy(IntPtr address);

        /// <summary>Takes what a create function returned.</summary>
        protected void Adopt(IntPtr created) {
            address = created;
            Check(IsDisposed ? Native.gcore_last_status() : 0);
        }

        internal IntPtr Disown() {
            IntPtr owned = address;
            address = IntPtr.Zero;
            GC.SuppressFinalize(this);
            return owned;
        }

        /// <summary>Ends each call, and so keeps the finalizer away until C has returned.</summary>
        protected void Check(int status) {
            GC.KeepAlive(this);
            Errors.Check(status);
        }

        /// <summary>Ends each call that may have changed the object.</summary>
        protected virtual void Finish(int status) => Check(status);
    }
}
