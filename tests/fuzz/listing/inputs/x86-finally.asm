; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic X86 on Windows
; ReadyToRun compilation
; optimized code
; ebp based frame
G_M000_IG01:
 push ebp
 mov ebp, esp
 push esi
 sub esp, 12
 mov gword ptr [ebp-0x10], ecx
G_M000_IG02:
 cmp dword ptr [ecx], ecx
 call [Device:Poll():long:this]
 mov ecx, gword ptr [ebp-0x10]
 lea esi, bword ptr [ecx+0x04]
 mov dword ptr [esi], eax
 mov dword ptr [esi+0x04], edx
G_M000_IG03:
 call G_M000_IG09
 nop 
G_M000_IG04:
 lea esp, [ebp-0x04]
 pop esi
 pop ebp
 ret 
G_M000_IG05:
 nop 
G_M000_IG06:
 mov ecx, gword ptr [ebp-0x10]
 add ecx, 12
 xor eax, eax
 mov dword ptr [ecx], eax
G_M000_IG07:
 mov dword ptr [ecx+0x04], eax
 lea eax, G_M000_IG11
G_M000_IG08:
 ret 
G_M000_IG09:
 nop 
G_M000_IG10:
 mov ecx, gword ptr [ebp-0x10]
 cmp dword ptr [ecx], ecx
 call [Device:Poll():long:this]
 nop 
G_M000_IG11:
 ret 
; Total bytes of code 76
