; A per-user installer, which needs no administrator. pack.sh defines VERSION, FILES, REMOVALS and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rackwright"
!define PLAN_TYPE "Rackwright.Plan"

Name "Rackwright"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Rackwright"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Rackwright ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Rackwright"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Rackwright Setup"
VIAddVersionKey LegalCopyright "The Rackwright developers"

!define MUI_ICON rackwright.ico
!define MUI_UNICON rackwright.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\rackwright.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Rackwright will be removed. Your plans, catalog, price book and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be written to. Stopping here leaves the installed release whole.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Rackwright is running. Save your work, close it, and then try again." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro TellExplorerOfNewTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro WaitUntilClosed rackwright.exe
    !insertmacro WaitUntilClosed rackwright-cli.exe
    ; Only the earlier release knows which files are its own.
    ${If} ${FileExists} "$INSTDIR\rackwright.exe"
    ${AndIf} ${FileExists} "$INSTDIR\uninstall.exe"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Rackwright.lnk" "$INSTDIR\rackwright.exe" "" "" 0 SW_SHOWNORMAL "" "Plan GPU datacenters"

    WriteRegStr HKCU "Software\Classes\.rackplan" "" "${PLAN_TYPE}"
    WriteRegStr HKCU "Software\Classes\${PLAN_TYPE}" "" "Rackwright plan"
    WriteRegStr HKCU "Software\Classes\${PLAN_TYPE}\DefaultIcon" "" '"$INSTDIR\rackwright.exe",0'
    WriteRegStr HKCU "Software\Classes\${PLAN_TYPE}\shell\open\command" "" '"$INSTDIR\rackwright.exe" "%1"'
    !insertmacro TellExplorerOfNewTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Rackwright"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\rackwright.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed rackwright.exe
    !insertmacro WaitUntilClosed rackwright-cli.exe
    ; File by file, so that a plan which was saved among them stays.
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Rackwright.lnk"

    ReadRegStr $0 HKCU "Software\Classes\.rackplan" ""
    ${If} $0 == "${PLAN_TYPE}"
        DeleteRegKey HKCU "Software\Classes\.rackplan"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${PLAN_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorerOfNewTypes
SectionEnd
