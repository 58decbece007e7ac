; The file types. Lifeforms is in Open With for all of them, and opens those that no other program has.

!define CLASSES "Software\Classes"

!macro ForEachExtension ACTION
    !insertmacro ${ACTION} .rle Lifeforms.Pattern
    !insertmacro ${ACTION} .cells Lifeforms.Pattern
    !insertmacro ${ACTION} .lif Lifeforms.Pattern
    !insertmacro ${ACTION} .life Lifeforms.Pattern
    !insertmacro ${ACTION} .mc Lifeforms.Pattern
    !insertmacro ${ACTION} .mcl Lifeforms.Pattern
    !insertmacro ${ACTION} .lesson Lifeforms.Lesson
!macroend

!macro AddType TYPE NAME
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${NAME}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\lifeforms.exe,0"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\lifeforms.exe" "%1"'
!macroend

; What the user chose in Open With is kept elsewhere, and comes before all of this.
!macro AddExtension EXTENSION TYPE
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" ${TYPE} ""
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ReadRegStr $1 HKLM "${CLASSES}\${EXTENSION}" ""
    ; Windows itself takes .rle for a kind of bitmap.
    ${IfThen} $1 == rlefile ${|} StrCpy $1 "" ${|}
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" ${TYPE}
    ${EndIf}
!macroend

!macro RemoveExtension EXTENSION TYPE
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ${If} $0 == ${TYPE}
        DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" ${TYPE}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

!macro TellExplorer
    !define /redef SHCNE_ASSOCCHANGED 0x08000000
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

!macro AddFileTypes
    !insertmacro AddType Lifeforms.Pattern "$(Pattern)"
    !insertmacro AddType Lifeforms.Lesson "$(Lesson)"
    !insertmacro ForEachExtension AddExtension
    !insertmacro TellExplorer
!macroend

!macro RemoveFileTypes
    !insertmacro ForEachExtension RemoveExtension
    DeleteRegKey HKCU "${CLASSES}\Lifeforms.Pattern"
    DeleteRegKey HKCU "${CLASSES}\Lifeforms.Lesson"
    !insertmacro TellExplorer
!macroend
