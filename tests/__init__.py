"""A regular package, so that it outranks the `tests` that django-sekizai installs."""
