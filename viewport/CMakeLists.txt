ragsmith_library(viewport . PUBLIC ragsmith_check ragsmith_document ragsmith_simulation
    PRIVATE ragsmith_resources PkgConfig::Bullet PkgConfig::Epoxy PkgConfig::Stb)
