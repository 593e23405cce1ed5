"""The mathematics behind each view, so that the views themselves only draw."""
