; installer.py defines VERSION, FILES, REMOVING, APP_ID and OUT.
; All goes into the user's own folders and keys.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define NAME "Perceptron Lab"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\PerceptronLab"
!define CLASSES "Software\Classes"
!define KIND "PerceptronLab.Lab"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
; -I keeps the user's own Python packages and settings out.
!define ARGUMENTS "-I -m perceptron_lab.launcher"

Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
BrandingText "${NAME} ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh
!define MUI_ICON "${FILES}/icon.ico"
!define MUI_UNICON "${FILES}/icon.ico"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)$\r$\n$\r$\n$(TERMS)"
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${ARGUMENTS}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; It follows the system's language, and takes the first of these if that is none of them.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString WELCOME ${LANG_ENGLISH} "This installs ${NAME} ${VERSION} for you alone. It needs no Python and no administrator."
LangString WELCOME ${LANG_SIMPCHINESE} "将为当前用户安装 ${NAME} ${VERSION}，不需要 Python，也不需要管理员权限。"
LangString TERMS ${LANG_ENGLISH} "It is free software under the MIT licence. The folder 'licences' has the terms of all that comes with it."
LangString TERMS ${LANG_SIMPCHINESE} "这是自由软件，采用 MIT 许可证。所附各组件的许可条款见 licences 文件夹。"
LangString CLOSE_IT ${LANG_ENGLISH} "Close ${NAME} first."
LangString CLOSE_IT ${LANG_SIMPCHINESE} "请先关闭 ${NAME}。"
LangString NOT_REMOVED ${LANG_ENGLISH} "The earlier version could not be removed."
LangString NOT_REMOVED ${LANG_SIMPCHINESE} "无法卸载旧版本。"

; A running program's files cannot be replaced or deleted.
!macro WaitUntilEnded PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CLOSE_IT)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; The shortcut starts the one Python, and perceptron-lab.cmd the other.
!macro WaitUntilClosed
  !insertmacro WaitUntilEnded "${PYTHONW}"
  !insertmacro WaitUntilEnded "$INSTDIR\python\python.exe"
!macroend

; With the window's own ID, a pinned shortcut and the window share one place on the taskbar.
!macro SetAppId SHORTCUT
  !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IShellLink} r0 ""
  ${If} $0 P<> 0
    ${IUnknown::QueryInterface} $0 '("${IID_IPersistFile}",.r1)'
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}",.r2)'
    ${If} $1 P<> 0
    ${AndIf} $2 P<> 0
      ${IPersistFile::Load} $1 '("${SHORTCUT}",2)' ; to read and write
      System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.r3'
      System::Call '*(&w${NSIS_MAX_STRLEN} "${APP_ID}")p.r4'
      System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},,p r4)p.r5'
      ${IPropertyStore::SetValue} $2 '($3,$5)'
      ${IPropertyStore::Commit} $2 ""
      ${IPersistFile::Save} $1 '("${SHORTCUT}",1)'
      System::Free $3
      System::Free $4
      System::Free $5
    ${EndIf}
    !insertmacro ComHlpr_SafeRelease $2
    !insertmacro ComHlpr_SafeRelease $1
    !insertmacro ComHlpr_SafeRelease $0
  ${EndIf}
!macroend

!macro RefreshIcons
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilClosed
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR' $0
    ${If} $0 != 0
      Abort "$(NOT_REMOVED)"
    ${EndIf}
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where a first lab is saved
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PYTHONW}" "${ARGUMENTS}" "$INSTDIR\icon.ico"
  !insertmacro SetAppId "$SMPROGRAMS\${NAME}.lnk"

  WriteRegStr HKCU "${CLASSES}\.plab" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${NAME} file"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open" "FriendlyAppName" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PYTHONW}" ${ARGUMENTS} "%1"'
  !insertmacro RefreshIcons

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${REMOVING}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\.plab" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${CLASSES}\.plab"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro RefreshIcons
SectionEnd
