; Assembly listing for method Sample:Rotate(uint,int):uint (FullOpts)
; Emitting BLENDED_CODE for generic X86 on Windows
; ReadyToRun compilation
; optimized code
; esp based frame
G_M000_IG01:
 mov eax, ecx
G_M000_IG02:
 mov ecx, edx
 rol eax, cl
G_M000_IG03:
 ret 
; Total bytes of code 7
