# Installs for one user, so it needs no administrator. scripts/windows defines VERSION, FOLDER, ICON and OUTPUT, and
# REMOVALS: a script that removes each file of FOLDER, so that what a user has put beside them stays.
Target amd64-unicode
!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Ragsmith"

Name Ragsmith
BrandingText "Ragsmith ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Ragsmith"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
SetCompressor /SOLID lzma
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Ragsmith
VIAddVersionKey FileDescription "Ragsmith installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\ragsmith-editor.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# A program that runs can be neither opened for writing nor removed. This shows before any file is touched.
!macro RequireClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\bin\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\bin\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Ragsmith is running. Close it, and try again." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

Section
    !insertmacro RequireClosed ragsmith-editor.exe
    !insertmacro RequireClosed ragsmith.exe
    # An older release knows its own files.
    IfFileExists "$INSTDIR\uninstall-ragsmith.exe" 0 +2
        ExecWait '"$INSTDIR\uninstall-ragsmith.exe" /S _?=$INSTDIR'
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall-ragsmith.exe"
    SetOutPath "$DOCUMENTS" # Where the shortcut starts the editor.
    CreateShortcut "$SMPROGRAMS\Ragsmith.lnk" "$INSTDIR\bin\ragsmith-editor.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Ragsmith
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\bin\ragsmith-editor.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-ragsmith.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RequireClosed ragsmith-editor.exe
    !insertmacro RequireClosed ragsmith.exe
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall-ragsmith.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Ragsmith.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
