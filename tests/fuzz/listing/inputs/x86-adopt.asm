; Assembly listing for method Sample:Adopt(Device,System.Object) (FullOpts)
; Emitting BLENDED_CODE for generic X86 on Windows
; ReadyToRun compilation
; optimized code
; esp based frame
G_M000_IG01:
 mov eax, edx
G_M000_IG02:
 lea edx, bword ptr [ecx+0x14]
 call [CORINFO_HELP_ASSIGN_REF_EAX]
G_M000_IG03:
 ret 
; Total bytes of code 12
