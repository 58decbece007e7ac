; The installer, for one user and with no administrator. packaging/build-windows runs makensis and defines:
;   VERSION, NUMERIC_VERSION   such as 1.2.3-rc1 and 1.2.3.0
;   FILES                      the folder to install
;   FILE_LIST                  the name of a file in it that lists all that is installed
;   OUTPUT                     the installer to write

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifeforms"
!define SHORTCUT "$SMPROGRAMS\Lifeforms.lnk"
!define UNPACKED "$INSTDIR\lifeforms-unpacked.tmp"

Name Lifeforms
OutFile "${OUTPUT}"
BrandingText "Lifeforms ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Lifeforms"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include TextFunc.nsh
!include file-types.nsh

!define MUI_ICON ..\..\assets\lifeforms.ico
!define MUI_UNICON ..\..\assets\lifeforms.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP side.bmp
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Introduction)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\lifeforms.exe"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WorkStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include languages.nsh

VIProductVersion "${NUMERIC_VERSION}"
VIAddVersionKey /LANG=0 ProductName Lifeforms
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Lifeforms installer"
VIAddVersionKey /LANG=0 CompanyName "The Lifeforms authors"
VIAddVersionKey /LANG=0 LegalCopyright "Copyright The Lifeforms authors. MIT License."

; Goes on only once a program is not running, which is when Windows lets its file be written to.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CloseFirst)$\n$\n${PROGRAM}" /SD IDCANCEL IDCANCEL`
            Abort "$(NothingChanged)"
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilUnused FOLDER
    !insertmacro WaitUntilClosed "${FOLDER}\lifeforms.exe"
    !insertmacro WaitUntilClosed "${FOLDER}\lifeforms-cli.exe"
!macroend

; Inserts the macro ACTION for each file that a folder's list names, with its relative path in $R1.
!macro ForEachListed FOLDER ACTION
    ClearErrors
    FileOpen $R0 "${FOLDER}\${FILE_LIST}" r
    ${IfNot} ${Errors}
        ${Do}
            FileRead $R0 $R1
            ${TrimNewLines} $R1 $R1
            ${IfThen} $R1 == "" ${|} ${Break} ${|}
            !insertmacro ${ACTION} "${FOLDER}"
        ${Loop}
        FileClose $R0
    ${EndIf}
!macroend

; Its folders go too, if that leaves them empty.
!macro DeleteListed FOLDER
    Delete "${FOLDER}\$R1"
    ${Do}
        ${GetParent} $R1 $R1
        ${IfThen} $R1 == "" ${|} ${Break} ${|}
        RMDir "${FOLDER}\$R1"
    ${Loop}
!macroend

; Removes what any version installed in a folder, and nothing else.
!macro RemoveFiles FOLDER
    !insertmacro ForEachListed "${FOLDER}" DeleteListed
    Delete "${FOLDER}\${FILE_LIST}"
    RMDir "${FOLDER}"
!macroend

; A virus scanner may hold a new file for a moment.
!macro MoveIntoPlace FOLDER
    ${GetParent} "$INSTDIR\$R1" $0
    CreateDirectory $0
    StrCpy $1 0
    ${DoWhile} ${FileExists} "${FOLDER}\$R1"
        ${If} $1 >= 20
        ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONSTOP "$(CannotReplace)$\n$\n$INSTDIR\$R1" /SD IDCANCEL IDCANCEL`
            FileClose $R0
            Abort "$(Unfinished)"
        ${EndIf}
        ${IfThen} $1 > 0 ${|} Sleep 250 ${|}
        Delete "$INSTDIR\$R1"
        Rename "${FOLDER}\$R1" "$INSTDIR\$R1"
        IntOp $1 $1 + 1
    ${Loop}
!macroend

Var EarlierFolder

Section
    ReadRegStr $EarlierFolder HKCU "${APPS_KEY}" InstallLocation
    ${IfThen} $EarlierFolder == "" ${|} StrCpy $EarlierFolder $INSTDIR ${|}

    ; All is unpacked before anything is removed, so that a full disk leaves the earlier version whole.
    RMDir /r "${UNPACKED}"
    ClearErrors
    CreateDirectory "${UNPACKED}"
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "$(CannotWrite)$\n$\n$INSTDIR" /SD IDOK
        Abort "$(NothingChanged)"
    ${EndIf}
    SetOutPath "${UNPACKED}"
    File /r "${FILES}\*"
    WriteUninstaller "${UNPACKED}\uninstall.exe"
    ; This is also the folder in which the shortcut starts the program.
    SetDetailsPrint none
    SetOutPath $DOCUMENTS
    SetDetailsPrint both

    !insertmacro WaitUntilUnused $EarlierFolder
    !insertmacro WaitUntilUnused $INSTDIR
    !insertmacro RemoveFiles $EarlierFolder
    !insertmacro RemoveFiles $INSTDIR
    CopyFiles /SILENT "${UNPACKED}\${FILE_LIST}" $INSTDIR
    !insertmacro ForEachListed "${UNPACKED}" MoveIntoPlace
    RMDir /r "${UNPACKED}"

    CreateShortcut "${SHORTCUT}" "$INSTDIR\lifeforms.exe"
    !insertmacro AddFileTypes

    WriteRegStr HKCU "${APPS_KEY}" DisplayName Lifeforms
    WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "$INSTDIR\lifeforms.exe,0"
    WriteRegStr HKCU "${APPS_KEY}" Publisher "The Lifeforms authors"
    WriteRegStr HKCU "${APPS_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize $0
SectionEnd

Function .onInstFailed
    SetOutPath $TEMP
    RMDir /r "${UNPACKED}"
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilUnused $INSTDIR
    !insertmacro RemoveFileTypes
    Delete "${SHORTCUT}"
    !insertmacro RemoveFiles $INSTDIR
    DeleteRegKey HKCU "${APPS_KEY}"
SectionEnd
