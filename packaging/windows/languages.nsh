; The installer's own words. NSIS has the rest, and takes the system's language, or else the first.
; The Spanish and the Chinese are model-translated.

!insertmacro MUI_LANGUAGE English
LangString Introduction ${LANG_ENGLISH} "Lifeforms will be installed for you alone, so no administrator is needed. An earlier version is replaced, and your work is kept."
LangString Installed ${LANG_ENGLISH} "Lifeforms is now in the Start menu."
LangString WorkStays ${LANG_ENGLISH} "Lifeforms will be removed from this folder. Your boards, favourites, lessons and settings are kept."
LangString CloseFirst ${LANG_ENGLISH} "Lifeforms is still running. Close it, and then click Retry."
LangString CannotWrite ${LANG_ENGLISH} "This folder cannot be written to. Run the installer again, and choose one of your own."
LangString CannotReplace ${LANG_ENGLISH} "This file is in use. Close the program that has it open, and then click Retry."
LangString NothingChanged ${LANG_ENGLISH} "Nothing has been changed."
LangString Unfinished ${LANG_ENGLISH} "Run the installer again to finish."
LangString Pattern ${LANG_ENGLISH} "Life pattern"
LangString Lesson ${LANG_ENGLISH} "Lifeforms lesson"

!insertmacro MUI_LANGUAGE Spanish
LangString Introduction ${LANG_SPANISH} "Lifeforms se instalará solo para su usuario, así que no hace falta ser administrador. Si hay una versión anterior, se sustituye y su trabajo se conserva."
LangString Installed ${LANG_SPANISH} "Lifeforms ya está en el menú Inicio."
LangString WorkStays ${LANG_SPANISH} "Lifeforms se quitará de esta carpeta. Sus tableros, favoritos, lecciones y ajustes se conservan."
LangString CloseFirst ${LANG_SPANISH} "Lifeforms sigue abierto. Ciérrelo y haga clic en Reintentar."
LangString CannotWrite ${LANG_SPANISH} "No se puede escribir en esta carpeta. Vuelva a ejecutar el instalador y elija una suya."
LangString CannotReplace ${LANG_SPANISH} "Este archivo está en uso. Cierre el programa que lo tiene abierto y haga clic en Reintentar."
LangString NothingChanged ${LANG_SPANISH} "No se ha cambiado nada."
LangString Unfinished ${LANG_SPANISH} "Vuelva a ejecutar el instalador para terminar."
LangString Pattern ${LANG_SPANISH} "Patrón del juego de la vida"
LangString Lesson ${LANG_SPANISH} "Lección de Lifeforms"

!insertmacro MUI_LANGUAGE SimpChinese
LangString Introduction ${LANG_SIMPCHINESE} "Lifeforms 只为当前用户安装，不需要管理员权限。旧版本会被替换，你的作品会保留。"
LangString Installed ${LANG_SIMPCHINESE} "Lifeforms 已添加到“开始”菜单。"
LangString WorkStays ${LANG_SIMPCHINESE} "将从此文件夹中移除 Lifeforms。你的棋盘、收藏、课程和设置都会保留。"
LangString CloseFirst ${LANG_SIMPCHINESE} "Lifeforms 仍在运行。请先关闭它，然后单击“重试”。"
LangString CannotWrite ${LANG_SIMPCHINESE} "无法写入此文件夹。请重新运行安装程序，并选择你自己的文件夹。"
LangString CannotReplace ${LANG_SIMPCHINESE} "此文件正在使用中。请关闭打开它的程序，然后单击“重试”。"
LangString NothingChanged ${LANG_SIMPCHINESE} "未做任何更改。"
LangString Unfinished ${LANG_SIMPCHINESE} "请重新运行安装程序以完成安装。"
LangString Pattern ${LANG_SIMPCHINESE} "生命游戏图案"
LangString Lesson ${LANG_SIMPCHINESE} "Lifeforms 课程"
