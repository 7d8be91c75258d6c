; Assembly listing for method Sample:Many(long,long,long,long,long,long,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; optimized code
G_M000_IG01:
G_M000_IG02:
 imul rdx, r8
 add rcx, rdx
 sub rcx, r9
 mov rax, qword ptr [rsp+0x28]
 imul rax, qword ptr [rsp+0x30]
 add rax, rcx
 sub rax, qword ptr [rsp+0x38]
 add rax, qword ptr [rsp+0x40]
G_M000_IG03:
 ret
; Total bytes of code 35
