"""The language of the window, which follows the system until the user chooses one."""

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtWidgets import QApplication

from perceptron_core.base.catalogues import languages, use_language
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import ENGLISH, language_in_use

from ..graphics.fonts import can_draw, families, require_font

AS_THE_SYSTEM = ""
_STORED_AS = "language"


def chosen_language() -> str:
    stored = QSettings().value(_STORED_AS)
    return str(stored) if stored in languages() else AS_THE_SYSTEM


def remember_language(choice: str) -> None:
    QSettings().setValue(_STORED_AS, choice)


def system_languages() -> list[str]:
    return QLocale.system().uiLanguages()


def code_for(choice: str) -> str:
    """Return the language code for a choice.

    For the system choice, use the first system language that has a translation in the same script.
    """
    if choice != AS_THE_SYSTEM:
        return choice
    ours = {code: QLocale(code) for code in languages()}
    scripts: dict[QLocale.Language, QLocale.Script] = {}
    for wanted in map(QLocale, system_languages()):
        # Qt lists plain zh after zh-TW, and that would select Simplified Chinese.
        script = scripts.setdefault(wanted.language(), wanted.script())
        if wanted.name() in ours and wanted.script() == script:
            return wanted.name()
        for code, locale in ours.items():
            if (locale.language(), locale.script()) == (wanted.language(), script):
                return code
    return ENGLISH


def name_of(code: str) -> str:
    """Return a language's native name, or its code if no font can draw the name."""
    if code == ENGLISH:  # which Qt calls American English
        return QLocale.languageToString(QLocale.Language.English)
    name = QLocale(code).nativeLanguageName()
    return name if name and can_draw(name) else code


def set_language(code: str) -> None:
    """Use this language for everything that is built from now on.

    If that fails, switch to English and raise an InputError that gives the reason.
    """
    try:
        use_language(code)
        require_font()
    except InputError:
        use_language(ENGLISH)
        raise
    finally:
        _load_qt_translations()


def _load_qt_translations() -> None:
    """Load Qt's own translations, which cover its standard buttons, menus and file dialogs."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if language_in_use() == ENGLISH:
        return
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{language_in_use()}", folder):
        application.installTranslator(translator)
    font = application.font()
    font.setFamilies(families())
    application.setFont(font)
