# AArch64 with the Windows calling convention. See docs/formats.md.
name: windows-arm64

classes:
  int:
    registers: [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x19,
                x20, x21, x22, x23, x24, x25, x26, x27, x28]
    order: [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x13, x14, x12, x15, x16, x17, x19,
            x20, x21, x22, x23, x24, x25, x26, x27, x28]
    callee_saved: [x19, x20, x21, x22, x23, x24, x25, x26, x27, x28]
    # Registers are saved and restored in pairs.
    costs: {move: 0.5, load: 2, store: 1, save: 1}
  float:
    floating: true
    registers: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18,
                v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31]
    order: [v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v7, v6,
            v5, v4, v8, v9, v10, v11, v12, v13, v14, v15, v3, v2, v1, v0]
    callee_saved: [v8, v9, v10, v11, v12, v13, v14, v15]
    costs: {move: 0.5, load: 2, store: 1, save: 1}

costs:
  jump: 1

# RyuJIT keeps x17 for itself, and saves an odd register alone, at a dearer load.
managed:
  int: {reserved: [x17], costs: {odd_save: 2}}
  float: {costs: {odd_save: 2}}

llvm:
  include: [llvm/arm64.yaml]
  triple: aarch64-w64-windows-gnu
  accepted_triples: aarch64-.*windows.*
  clang_flags: [-isystem, /usr/share/mingw-w64/include]
  packages: mingw-w64-common
  call_masks: csr_(win_)?aarch64_(aapcs(_thisreturn)?|stackprobe_windows)
  spills_arguments: true
