"""The files of the study site. Whatever its scripts show or compare is worked out here."""
