; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X86 on Windows
; ReadyToRun compilation
; optimized code
; ebp based frame
G_M000_IG01:
 push ebp
 mov ebp, esp
 push edi
 push esi
 sub esp, 28
 xor eax, eax
 mov dword ptr [ebp-0x14], eax
 mov dword ptr [ebp-0x10], eax
 mov dword ptr [ebp-0x1C], eax
 mov dword ptr [ebp-0x18], eax
 mov dword ptr [ebp-0x0C], esp
 mov eax, dword ptr [(reloc 0x4204a0)]
 mov dword ptr [ebp-0x20], eax
 mov edi, ecx
 mov esi, edx
G_M000_IG02:
 mov eax, 2
 mul edx:eax, esi
 jb SHORT G_M000_IG06
 mov edx, eax
 test edx, edx
 je SHORT G_M000_IG04
 add edx, 3
 shr edx, 2
G_M000_IG03:
 push 0
 dec edx
 jne SHORT G_M000_IG03
 lea edx, [esp]
G_M000_IG04:
 mov dword ptr [ebp-0x0C], esp
 push esi
 lea ecx, [ebp-0x14]
 call [System.Span`1[char]:.ctor(ptr,int):this]
 push dword ptr [ebp-0x10]
 push bword ptr [ebp-0x14]
 lea ecx, [ebp-0x1C]
 call [System.Span`1[char]:op_Implicit(System.Span`1[char]):System.ReadOnlySpan`1[char]]
 push dword ptr [ebp-0x18]
 push bword ptr [ebp-0x1C]
 mov ecx, edi
 mov edx, 16
 cmp dword ptr [ecx], ecx
 call [Device:Parse(System.ReadOnlySpan`1[char],int):int:this]
 add eax, esi
 mov ecx, (reloc 0x4204a0)
 mov ecx, dword ptr [ecx]
 cmp dword ptr [ebp-0x20], ecx
 je SHORT G_M000_IG05
 call [CORINFO_HELP_FAIL_FAST]
G_M000_IG05:
 lea esp, [ebp-0x08]
 pop esi
 pop edi
 pop ebp
 ret 
G_M000_IG06:
 call [CORINFO_HELP_OVERFLOW]
 int3 
; Total bytes of code 149
