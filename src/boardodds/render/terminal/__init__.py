"""Results as short terminal summaries. Text is never read as markup, and never holds a control character."""
