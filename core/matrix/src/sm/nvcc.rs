//! What each nvcc supports, from its `--list-gpu-arch` and its `crt/host_config.h`.

use super::{Arch, Variant};
use crate::matrix::version_parts;

pub struct Nvcc {
    pub architectures: &'static [u32],
    newest_gcc: u64,
    newest_clang: u64,
    /// The minor part of `14.xx`.
    newest_msvc: u64,
}

const SINCE_13: &[u32] = &[75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121];

const SINCE_13_4: &[u32] = &[75, 80, 86, 87, 88, 89, 90, 100, 103, 107, 110, 120, 121];

impl Nvcc {
    pub fn of(toolkit: &str) -> Option<Self> {
        let (architectures, newest_gcc, newest_clang, newest_msvc): (&[u32], _, _, _) =
            match toolkit {
                "12.0" => (
                    &[50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90],
                    12,
                    14,
                    39,
                ),
                "12.9" => (
                    &[
                        50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 101, 103, 120,
                        121,
                    ],
                    14,
                    19,
                    49,
                ),
                "13.0" => (SINCE_13, 15, 20, 49),
                "13.1" => (SINCE_13, 15, 21, 49),
                "13.2" | "13.3" => (SINCE_13, 15, 21, 59),
                "13.4" | "13.5" => (SINCE_13_4, 16, 22, 59),
                _ => return None,
            };
        Some(Self {
            architectures,
            newest_gcc,
            newest_clang,
            newest_msvc,
        })
    }

    pub fn has(&self, arch: Arch) -> bool {
        let first_with_variant = match arch.variant {
            Variant::Plain => 0,
            Variant::Exact => 90,
            Variant::Family => 100,
        };
        arch.number >= first_with_variant && self.architectures.contains(&arch.number)
    }

    /// The newest version of a host compiler, by its container tag, as parts to compare.
    pub fn newest_host(&self, container_tag: &str) -> Option<Vec<u64>> {
        match container_tag {
            "gcc" => Some(vec![self.newest_gcc]),
            "llvm" => Some(vec![self.newest_clang]),
            "cl" => Some(vec![14, self.newest_msvc]),
            _ => None,
        }
    }

    pub fn allows_host(&self, container_tag: &str, version: &str) -> bool {
        let (Some(newest), Some(parts)) = (self.newest_host(container_tag), version_parts(version))
        else {
            return true;
        };
        parts[..parts.len().min(newest.len())] <= newest[..]
    }
}
