"""Chinese for the words that Streamlit itself draws. It has no setting for their language."""

from core.errors import Message
from core.locales import template

# Spelled as Streamlit spells them. streamlit_words.js finds them on the page, and takes the
# first that fits.
WORDS = [
    # The ⋮ menu
    Message("Main menu"),
    Message("Theme"),
    Message("System"),
    Message("Light"),
    Message("Dark"),
    Message("Print"),
    Message("Record screen"),
    Message("Made with Streamlit v"),
    Message("Copy version to clipboard"),
    # Text boxes and menus
    Message("Press Enter to apply"),
    Message("Press Enter to submit form"),
    Message("Press {key}+Enter to apply"),
    Message("Press {key}+Enter to submit form"),
    Message("No results"),
    Message("Choose an option"),
    Message("Choose options"),
    Message("Clear all"),
    Message("Selected values"),
    Message("Increment"),
    Message("Decrement"),
    Message("Open"),
    Message("Close"),
    Message("Help for {label}"),
    Message("Skip to main content"),
    Message("view more"),
    Message("view less"),
    Message("Fullscreen"),
    Message("Close fullscreen"),
    Message("Copy to clipboard"),
    Message("Copied"),
    Message("Link to heading"),
    # The uploader
    Message("Upload"),
    Message("file upload"),
    Message("Add files"),
    Message("{size} per file"),
    Message("Drag and drop a file here"),
    Message("Drag and drop files here"),
    Message("File must be {size} or smaller."),
    Message("Only one file is allowed."),
    Message("Click to retry upload"),
    Message("Cancel upload of {name}"),
    Message("Remove {name}"),
    # The table
    Message("Add row"),
    Message("Delete row(s)"),
    Message("Clear selection"),
    Message("Show/hide columns"),
    Message("Select all"),
    Message("Search"),
    Message("Type to search"),
    Message("{place} of {count} results"),
    Message("1 of 1 result"),
    Message("{count} results"),
    Message("1 result"),
    Message("Previous Result"),
    Message("Next Result"),
    Message("Close Search"),
    Message("Download as CSV"),
    Message("Dataframe column menu"),
    Message("Sort ascending"),
    Message("Sort descending"),
    Message("Format"),
    Message("Statistics"),
    Message("Autosize"),
    Message("Pin column"),
    Message("Unpin column"),
    Message("Hide column"),
    Message("Copy column name"),
    Message("Automatic"),
    Message("Localized"),
    Message("Plain"),
    Message("Compact"),
    Message("Dollar"),
    Message("Euro"),
    Message("Yen"),
    Message("Percent"),
    Message("Scientific"),
    Message("Accounting"),
    Message("Duration"),
    # Streamlit's dialogs
    Message("Connection error"),
    Message("Streamlit server is not responding. Are you connected to the internet?"),
    Message(
        "Is Streamlit still running? If you accidentally stopped Streamlit, just restart it in "
        "your terminal:"
    ),
]


def translations() -> dict[str, str]:
    """By English template. There are none in the English interface."""
    return {it.template: template(it) for it in WORDS if template(it) != it.template}
